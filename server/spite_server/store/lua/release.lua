-- Ends the lease on a duty now. One that is not due that soon has been set anew meanwhile, and stays.
local duties = KEYS[1]
local subject, now, lease, bulk_from = unpack(ARGV)

local score = tonumber(redis.call('ZSCORE', duties, subject))
if not score then return end
local from = score >= tonumber(bulk_from) and bulk_from or 0
if score <= from + now + lease then redis.call('ZADD', duties, from + now, subject) end
