-- Counts a game's sockets over all living nodes: seat 0's, seat 1's and the spectators'.

local function count_sockets(presence, node_key)
  local total, fields = { 0, 0, 0 }, redis.call('HGETALL', presence)
  for i = 1, #fields, 2 do
    local node = string.match(fields[i], '^node:(.*)')
    if node and redis.call('EXISTS', string.format(node_key, node)) == 1 then
      for who, count in ipairs(cjson.decode(fields[i + 1])) do total[who] = total[who] + count end
    elseif node then
      redis.call('HDEL', presence, fields[i])
    end
  end
  return total
end
