-- Appends a change, if the game still ends with the tag that it was judged on. Returns 1 if it did.
local game, duties = KEYS[1], KEYS[2]
local id, follows, change, due, now, knowing = unpack(ARGV)

if last_tag(game) ~= follows then return 0 end
append(game, id, follows, change, duties, due, { unpack(KEYS, 3) }, now, knowing)
tell({ unpack(ARGV, 7) }, id)
return 1
