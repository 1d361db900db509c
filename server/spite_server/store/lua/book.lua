-- Books a finished game, all or nothing, and once: its duty is the ticket, and nothing puts that back.
-- Returns 0, and writes nothing, if a standing is no longer the one that the booking was worked out from.
local duties = KEYS[1] -- then the players
local id, standings, commands = ARGV[1], cjson.decode(ARGV[2]), cjson.decode(ARGV[3])

if not redis.call('ZSCORE', duties, id) then return 1 end
for i, standing in ipairs(standings) do
  if redis.call('HGET', KEYS[i + 1], 'standing') ~= standing then return 0 end
end

redis.call('ZREM', duties, id)
for _, command in ipairs(commands) do redis.call(unpack(command)) end
return 1
