-- Returns the last tag of each of these games.
local tags = {}
for i, game in ipairs(KEYS) do tags[i] = last_tag(game) end
return tags
