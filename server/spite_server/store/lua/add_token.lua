-- Gives a player one more token, without bringing back one who has just been erased. Returns their name.
local player, token = KEYS[1], KEYS[2]
local id, field, kept = unpack(ARGV)

local name = redis.call('HGET', player, 'name')
if not name then return false end
redis.call('HSET', player, field, '')
redis.call('PEXPIRE', player, kept)
redis.call('SET', token, id, 'PX', kept)
return name
