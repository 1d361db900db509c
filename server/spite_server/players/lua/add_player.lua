-- Stores a new player, unless the same browser has just been given one who is still there. Returns the id that stands.
local player, newcomer = KEYS[1], KEYS[2]
local id, name, bot, kept, newcomer_kept, player_key = unpack(ARGV)

if newcomer then
  local earlier = redis.call('GET', newcomer)
  local known = earlier and redis.call('HMGET', string.format(player_key, earlier), 'name', 'signed_out_at')
  if earlier and known[1] and not known[2] then return earlier end
  redis.call('SET', newcomer, id, 'PX', newcomer_kept)
end
redis.call('HSET', player, 'name', name, 'bot', bot, 'standing', '{}')
redis.call('PEXPIRE', player, kept)
return id
