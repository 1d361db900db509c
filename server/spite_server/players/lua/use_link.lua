-- Marks a device link as used. Returns 1 unless it is gone, or was used by another browser.
local link, browser = KEYS[1], ARGV[1]

local stored = redis.call('GET', link)
if not stored then return 0 end
local used_by = string.match(stored, '^%S+ %S+ (%S+)$')
if used_by then return used_by == browser and 1 or 0 end
if browser == '' then redis.call('DEL', link) else redis.call('SET', link, stored .. ' ' .. browser, 'KEEPTTL') end
return 1
