-- Finds a player a game against a stranger, and returns its id: the one that they have already, or that of
-- someone who is waiting, or else a new one. Being one script, it pairs each search at most once.
local searches, own_search, open, listed, duties = unpack(KEYS)
local ask = cjson.decode(ARGV[1])
local function game(id) return string.format(ask.game_key, id) end
local function unchanged(id) return redis.call('LLEN', game(id)) == 1 end

local function host_waits(id, asked_at)
  local presence = string.format(ask.presence_key, id)
  local sockets, _, _, in_sight = unpack(count_sockets(presence, ask.node_key))
  if sockets > 0 then return in_sight > 0 end -- someone who is looking elsewhere must be asked first
  return still_there(presence, ask.node_key, 0, asked_at, ask.fresh_since)
end

-- The duty is set as due now: whoever takes it works out the real one.
local function change(id, entry, lists)
  append(game(id), id, last_tag(game(id)), entry, duties, ask.now, lists, ask.now)
  redis.call('ZREM', searches, id)
  redis.call('DEL', string.format(ask.outline_key, id))
  tell({ ask.asker }, id)
end

local own = redis.call('ZRANGE', own_search, 0, 0)[1]
if own and redis.call('EXISTS', game(own)) == 0 then
  redis.call('ZREM', own_search, own)
  own = nil
end
if ask.only ~= '' and own ~= ask.only then return ask.only end
if own and not unchanged(own) then return own end

-- This list stays short: a search joins it only when nobody in it is ready. Those who stand by are at 0.
local waiting = redis.call('ZRANGEBYSCORE', searches, '(0', '+inf', 'WITHSCORES')
for i = 1, #waiting, 2 do
  local id = waiting[i]
  if id ~= own and unchanged(id) and host_waits(id, waiting[i + 1]) then
    if own then -- both were waiting, because one was away when the other asked
      change(own, ask.withdraw, {})
      redis.call('ZREM', own_search, own)
      redis.call('SET', string.format(ask.next_key, own), id, 'PX', 60000)
    end
    local header = cjson.decode(string.sub(redis.call('LINDEX', game(id), 0), 9))
    change(id, ask.join, { own_search, open, header.listed and listed or nil })
    tell({ string.format(ask.player_key, header.seats[1].player) }, id)
    return id
  end
end

if own then
  redis.call('ZADD', searches, ask.now, own)
  return own
end
create(game(ask.id), ask.id, ask.header, duties, ask.due, { searches, own_search, open }, ask.now)
tell({ ask.asker }, ask.id)
return ask.id
