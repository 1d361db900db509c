-- The two ways to write a game, for the scripts that follow this one. `lists` are the sorted sets that name it.

local function schedule(id, duties, due, lists, now)
  redis.call('ZADD', duties, due, id)
  for _, list in ipairs(lists) do redis.call('ZADD', list, now, id) end
end

local function create(game, id, header, duties, due, lists, now)
  redis.call('RPUSH', game, header)
  schedule(id, duties, due, lists, now)
end

local function last_tag(game)
  return string.sub(redis.call('LINDEX', game, -1) or '', 1, 8)
end

local function append(game, id, follows, change, duties, due, lists, now)
  local v = redis.call('RPUSH', game, change) - 1
  schedule(id, duties, due, lists, now)
  redis.call('PUBLISH', game, v .. ' ' .. follows .. change)
end
