-- Takes a game that has been booked out of play: its duty and its places in lists go, and the rest of it lapses.
local game, duties, outline, presence, marks = unpack(KEYS) -- then the lists that name it
local id, tag, kept, open_key, profile_key, device_key, changed, group = unpack(ARGV) -- then its players

-- The tag differs if a failover has just undone the game's end.
if last_tag(game) ~= tag then return end
redis.call('ZREM', duties, id)
for i = 6, #KEYS do redis.call('ZREM', KEYS[i], id) end
for i = 9, #ARGV do
  local open = string.format(open_key, ARGV[i])
  redis.call('ZREM', open, id)
  if redis.call('EXISTS', open) == 0 then forget_profile(string.format(profile_key, ARGV[i]), device_key) end
end
redis.call('PEXPIRE', game, kept)
redis.call('DEL', marks)
for _, brief in ipairs({ outline, presence }) do redis.call('PEXPIRE', brief, 60000, 'LT') end
redis.call('PUBLISH', game, changed)
if group ~= '' then redis.call('PUBLISH', group, changed) end
