-- Stores a game's outline, unless the game has changed since it was made.
local game, outline = unpack(KEYS)
if last_tag(game) == ARGV[1] and redis.call('PTTL', game) == -1 then redis.call('SET', outline, ARGV[2]) end
