-- Stores a new game, unless its claim names another already. Returns the id of the game that stands.
local game, duties, claim = KEYS[1], KEYS[2], KEYS[3]
local id, header, due, now, claim_kept, replaces = unpack(ARGV)

if claim ~= game then
  local holder = redis.call('GET', claim)
  if holder and holder ~= replaces then return holder end
  redis.call('SET', claim, id, 'PX', claim_kept)
end

create(game, id, header, duties, due, { unpack(KEYS, 4) }, now)
tell({ unpack(ARGV, 7) }, id)
return id
