-- Stores a new player, unless the same browser has just been given one who is still there. Returns the id that stands.
local player, newcomer = KEYS[1], KEYS[2]
local id, name, bot, kept, newcomer_kept, player_key = unpack(ARGV)

if newcomer then
  local earlier = redis.call('GET', newcomer)
  if earlier and redis.call('EXISTS', string.format(player_key, earlier)) == 1 then return earlier end
  redis.call('SET', newcomer, id, 'PX', newcomer_kept)
end
redis.call('HSET', player, 'name', name, 'bot', bot, 'standing', '{}')
redis.call('PEXPIRE', player, kept)
return id
