-- Takes some of those who have left out of the race, and returns how many are still in it.
local racers, seen = KEYS[1], KEYS[2]
local since = ARGV[1]

for _, player in ipairs(redis.call('ZRANGE', seen, '-inf', '(' .. since, 'BYSCORE', 'LIMIT', 0, 500)) do
  redis.call('ZREM', racers, player)
  redis.call('ZREM', seen, player)
end
return redis.call('ZCOUNT', seen, since, '+inf')
