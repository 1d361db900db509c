-- Gives up a lock, unless it has lapsed and is another's by now.
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
