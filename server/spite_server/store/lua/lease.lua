-- Leases the duties that are due, and notes that a node is serving. Returns the latest outage, then the urgent subjects
-- and the bulk ones. A full Redis refuses the script even when nothing is due, which is how a node
-- learns that nobody can move.
local duties, serving = unpack(KEYS)
local now, lease, most_urgent, most_bulk, bulk_from, returning = unpack(ARGV)
local BEAT_EVERY, LONGEST_GAP, SETTLED_AFTER, KEPT = 2000, 5000, 180000, 40 * 86400000

local known = redis.call('HMGET', serving, 'beat', 'down', 'up')
local beat, down, up = known[1] or '0', known[2] or '0', known[3] or '0'
if returning == '1' and now - beat > LONGEST_GAP then
  if beat - up > SETTLED_AFTER then down = beat end -- or else it is still the same outage
  up = now
end
if math.abs(now - beat) > BEAT_EVERY then
  redis.call('HSET', serving, 'beat', now, 'down', down, 'up', up)
  redis.call('PEXPIRE', serving, KEPT)
end

local function take(from, most)
  local subjects = redis.call('ZRANGE', duties, from, from + now, 'BYSCORE', 'LIMIT', 0, most)
  for _, subject in ipairs(subjects) do redis.call('ZADD', duties, from + now + lease, subject) end
  return subjects
end
return { down, up, take(0, most_urgent), take(bulk_from, most_bulk) }
