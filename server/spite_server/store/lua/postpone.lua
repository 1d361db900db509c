-- Moves a game's due time, unless the game has changed since its duty was worked out.
local game, duties = KEYS[1], KEYS[2]
local id, tag, due = unpack(ARGV)

if last_tag(game) == tag then redis.call('ZADD', duties, 'XX', due, id) end
