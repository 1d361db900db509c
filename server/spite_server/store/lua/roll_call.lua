-- Keeps this node alive. Returns the nodes that live.
local nodes = KEYS[1]
local node, node_key = unpack(ARGV)

local living = {}
stay_alive(nodes, node, node_key)
for _, other in ipairs(redis.call('SMEMBERS', nodes)) do
  if redis.call('EXISTS', string.format(node_key, other)) == 1 then
    table.insert(living, other)
  else
    redis.call('SREM', nodes, other)
  end
end
return living
