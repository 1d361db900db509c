-- Stores a new game, unless the claim names one already. Returns the id of the game that stands.
local game, duties, claim = KEYS[1], KEYS[2], KEYS[3] -- then the sorted sets that list the game
local id, header, due, now, claim_kept = unpack(ARGV)

if claim ~= game then
  local earlier = redis.call('SET', claim, id, 'NX', 'GET', 'PX', claim_kept)
  if earlier then return earlier end
end

redis.call('RPUSH', game, header)
redis.call('ZADD', duties, due, id)
for i = 4, #KEYS do redis.call('ZADD', KEYS[i], now, id) end
return id
