-- Books a finished game, once: its duty is the ticket, and nothing puts that back.
local game, duties = KEYS[1], KEYS[2] -- then the sorted sets that list the game
local id, kept = unpack(ARGV)

if redis.call('ZREM', duties, id) == 0 then return 0 end

for i = 3, #KEYS do redis.call('ZREM', KEYS[i], id) end
redis.call('PEXPIRE', game, kept)
return 1
