-- Appends changes, each if its game still ends with the tag that it was decided on. Answers 1 or 0 for each.
local duties, listed, game_key, outline_key, player_key, open_key, profile_key, group_key, call = unpack(ARGV, 1, 9)

local function may_be_reached(player)
  return not string.find(redis.call('GET', string.format(profile_key, player)) or '', '"reachable":false}', 1, true)
end

local function run_errands(id, errands, now)
  for sign, name in string.gmatch(errands, '(%S)(%S+)') do
    if sign == '!' then -- it is news for this player
      redis.call('PUBLISH', string.format(player_key, name), id)
    elseif sign == '+' then -- they have sat down
      redis.call('ZADD', string.format(open_key, name), now, id)
    elseif sign == '-' then -- they have left
      redis.call('ZREM', string.format(open_key, name), id)
    elseif sign == '#' then -- it is news for this group
      redis.call('PUBLISH', string.format(group_key, name), id)
    elseif sign == '@' and may_be_reached(name) then -- their turn has come
      redis.call('ZADD', duties, now, call .. ':' .. id)
    end
  end
end

local function commit(id, follows, change, due, listed_at, knowing, outline, errands)
  local game = string.format(game_key, id)
  if last_tag(game) ~= follows then return 0 end
  append(game, id, follows, change, duties, due, { listed_at ~= '' and listed or nil }, listed_at, knowing)
  if outline ~= '' then redis.call('SET', string.format(outline_key, id), outline) end
  if errands ~= '' then run_errands(id, errands, string.match(change, '%[(%d+)')) end
  return 1
end

local stored = {}
for first = 10, #ARGV, 8 do
  local ok, answer = pcall(commit, unpack(ARGV, first, first + 7)) -- one damaged key must not fail the others
  table.insert(stored, ok and answer or redis.error_reply(answer.err or answer))
end
return stored
