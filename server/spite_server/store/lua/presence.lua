-- Reports one node's sockets on a game. Returns the three counts, then each seat's field.
local presence, game, nodes = unpack(KEYS)
local node, counts, now, node_key, nudge, kept_empty = unpack(ARGV)
local KEPT_IN_USE = 86400000

stay_alive(nodes, node, node_key)

local own_field = 'node:' .. node
local changed = (redis.call('HGET', presence, own_field) or '[0,0,0]') ~= counts
if changed then
  if counts == '[0,0,0]' then redis.call('HDEL', presence, own_field) else redis.call('HSET', presence, own_field, counts) end
  redis.call('PUBLISH', game, nudge)
end

local answer = count_sockets(presence, node_key)
for seat = 0, 1 do
  local field = 'seat:' .. seat
  local was = redis.call('HGET', presence, field)
  local is = answer[seat + 1] > 0 and 'on' or was == 'on' and now or was
  if is ~= was then redis.call('HSET', presence, field, is) end
  answer[seat + 4] = is
end

-- Booking a game cuts this short, and nudges: a node that still has viewers then makes it last again.
local kept = math.max(tonumber(kept_empty), answer[1] + answer[2] + answer[3] > 0 and KEPT_IN_USE or 0)
if changed or redis.call('PTTL', presence) < math.min(kept, KEPT_IN_USE) / 2 then redis.call('PEXPIRE', presence, kept) end
return answer
