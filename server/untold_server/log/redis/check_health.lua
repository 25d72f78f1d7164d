-- This changes nothing, yet fails where an append would: full, loading, read-only or forbidden.
return redis.call('SET', KEYS[1], 1, 'XX')
