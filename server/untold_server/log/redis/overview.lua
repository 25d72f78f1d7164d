-- A table's last id, its secret and one snapshot, or nothing if it has no log.
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return last and { last[1], redis.call('GET', KEYS[2]), redis.call('HGET', KEYS[3], ARGV[1]) }
