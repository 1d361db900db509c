-- Appends a change, if the game still ends with the tag that it was judged on. Returns 1 if it did.
local game, duties = KEYS[1], KEYS[2] -- then the sorted sets that list the game
local id, follows, change, due, now = unpack(ARGV)

local last = redis.call('LINDEX', game, -1)
if not last or string.sub(last, 1, #follows) ~= follows then return 0 end

local v = redis.call('RPUSH', game, change) - 1
redis.call('ZADD', duties, due, id)
for i = 3, #KEYS do redis.call('ZADD', KEYS[i], now, id) end
redis.call('PUBLISH', game, v .. ' ' .. follows .. change)
return 1
