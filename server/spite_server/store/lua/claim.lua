#!lua
-- Leases the duties that are due, and returns their games. The first line makes a full Redis refuse the script even
-- when nothing is due, which is how a node learns that nobody can move.
local duties = KEYS[1]
local now, lease_ends, most = unpack(ARGV)

local games = redis.call('ZRANGE', duties, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(games) do redis.call('ZADD', duties, lease_ends, id) end
return games
