-- Replaces a booked game's list by its packed form, unless the list has changed. Returns 1 if it did.
local game, duties, to_pack = unpack(KEYS) -- then its players' past games
local id, length, tag, packed, kept = unpack(ARGV)

redis.call('ZREM', to_pack, id)
local is_booked = redis.call('PTTL', game) > 0 and not redis.call('ZSCORE', duties, id)
if not is_booked or redis.pcall('LLEN', game) ~= tonumber(length) or last_tag(game) ~= tag then return 0 end

if kept == '' then redis.call('SET', game, packed, 'KEEPTTL') else redis.call('SET', game, packed, 'PX', kept) end
for i = 4, #KEYS do redis.call('PEXPIRE', KEYS[i], kept, 'GT') end
return 1
