-- Gives a player one more token, without bringing back one who has just been erased.
-- Forgets their tokens that have expired.
local player, token = KEYS[1], KEYS[2]
local id, field, kept, token_key = unpack(ARGV)

if redis.call('EXISTS', player) == 0 then return 0 end
for _, old in ipairs(redis.call('HKEYS', player)) do
  local digest = string.match(old, '^token:(.*)')
  if digest and redis.call('EXISTS', string.format(token_key, digest)) == 0 then redis.call('HDEL', player, old) end
end
redis.call('HSET', player, field, '')
redis.call('PEXPIRE', player, kept)
redis.call('SET', token, id, 'PX', kept)
return 1
