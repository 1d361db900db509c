-- Deletes the copy of a player's profile, with the keys of its devices.
local function forget_profile(profile, device_key)
  local stored = redis.call('GET', profile)
  if not stored then return end
  for device in pairs(cjson.decode(stored).devices) do redis.call('DEL', string.format(device_key, device)) end
  redis.call('DEL', profile)
end
