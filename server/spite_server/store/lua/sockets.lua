-- A node's sockets count only while it lives, which is for as long as it keeps saying so.

local function stay_alive(nodes, node, node_key)
  local LIVES, RENEW_BELOW, key = 7000, 5500, string.format(node_key, node)
  if redis.call('PTTL', key) < RENEW_BELOW then
    redis.call('SET', key, '', 'PX', LIVES)
    redis.call('SADD', nodes, node)
    redis.call('PEXPIRE', nodes, LIVES)
  end
end

-- For each seat; the spectators; and for each seat again, those that are in sight.
local function count_sockets(presence, node_key)
  local total, fields = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, redis.call('HGETALL', presence)
  for i = 1, #fields, 2 do
    local node = string.match(fields[i], '^node:(.*)')
    if node and redis.call('EXISTS', string.format(node_key, node)) == 1 then
      for who, count in ipairs(cjson.decode(fields[i + 1])) do total[who] = total[who] + count end
    end
  end
  return total
end

-- Whether a seat that asked for something still waits for it: with a socket open, or just after asking, which gives
-- it time to open one. To close its last socket ends that time.
local function still_there(presence, node_key, seat, asked_at, fresh_since)
  if count_sockets(presence, node_key)[seat + 1] > 0 then return true end
  local left = tonumber(redis.call('HGET', presence, 'seat:' .. seat)) or 0
  return tonumber(asked_at) > math.max(left, tonumber(fresh_since))
end
