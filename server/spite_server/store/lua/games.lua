-- The two ways to write a game, for the scripts that follow this one. `lists` are the sorted sets that name it.

local function schedule(id, duties, due, lists, now)
  redis.call('ZADD', duties, due, id)
  for _, list in ipairs(lists) do redis.call('ZADD', list, now, id) end
end

local function create(game, id, header, duties, due, lists, now)
  redis.call('RPUSH', game, header)
  schedule(id, duties, due, lists, now)
end

local function tell(players, id)
  for _, player in ipairs(players) do redis.call('PUBLISH', player, id) end
end

local function last_tag(game)
  local last = redis.pcall('LINDEX', game, -1) -- one damaged key must not fail a batch
  return type(last) == 'string' and string.sub(last, 1, 8) or ''
end

-- `knowing` is 1 if the caller's own node follows the game: hearing its own change again would only cost it time.
local function append(game, id, follows, change, duties, due, lists, now, knowing)
  local v = redis.call('RPUSH', game, change) - 1
  schedule(id, duties, due, lists, now)
  if redis.call('PUBSUB', 'NUMSUB', game)[2] > (tonumber(knowing) or 0) then
    redis.call('PUBLISH', game, v .. ' ' .. follows .. change)
  end
end
