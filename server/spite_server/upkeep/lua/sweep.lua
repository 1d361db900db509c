-- Queues for packing those of these keys that are booked games, by when they ended.
local to_pack, prefix = KEYS[1], ARGV[1]

for i = 2, #KEYS do
  local id = string.match(string.sub(KEYS[i], #prefix + 1), '^%w+$')
  local last = id and redis.call('PTTL', KEYS[i]) > 0 and redis.pcall('LINDEX', KEYS[i], -1)
  if type(last) == 'string' then redis.call('ZADD', to_pack, 'NX', string.match(last, '^........%[(%d+)') or 0, id) end
end
