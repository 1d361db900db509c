-- Keeps copies of players' profiles, but only of those who have open games.
local device_key, kept, changed = unpack(ARGV, 1, 3)

for first = 4, #ARGV, 4 do
  local open, profile, id, text = unpack(ARGV, first, first + 3)
  if changed == '1' then forget_profile(profile, device_key) end
  if redis.call('EXISTS', open) == 1 and redis.call('SET', profile, text, 'NX', 'PX', kept) then
    for device in pairs(cjson.decode(text).devices) do redis.call('SET', string.format(device_key, device), id, 'PX', kept) end
  end
end
