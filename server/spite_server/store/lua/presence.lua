-- Reports one node's sockets on a game. Returns the three counts, then since when each seat has been gone.
local presence, game, nodes = unpack(KEYS)
local node, counts, now, node_key, nudge = unpack(ARGV)
local KEPT_IN_USE, KEPT_EMPTY = 86400000, 60000

stay_alive(nodes, node, node_key)

local own_field = 'node:' .. node
local changed = (redis.call('HGET', presence, own_field) or '[0,0,0]') ~= counts
if changed then
  if counts == '[0,0,0]' then redis.call('HDEL', presence, own_field) else redis.call('HSET', presence, own_field, counts) end
  redis.call('PUBLISH', game, nudge)
end

local answer = count_sockets(presence, node_key)
for seat = 0, 1 do
  local field = 'gone:' .. seat
  if answer[seat + 1] > 0 then redis.call('HDEL', presence, field) else redis.call('HSETNX', presence, field, now) end
  answer[seat + 4] = redis.call('HGET', presence, field)
end

if changed or redis.call('PTTL', presence) == -1 then
  redis.call('PEXPIRE', presence, answer[1] + answer[2] + answer[3] > 0 and KEPT_IN_USE or KEPT_EMPTY)
end
return answer
