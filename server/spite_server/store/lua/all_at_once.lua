-- Runs commands with nothing between them, as MULTI does, and returns their replies.
local replies = {}
for i, command in ipairs(cjson.decode(ARGV[1])) do replies[i] = redis.call(unpack(command)) end
return replies
