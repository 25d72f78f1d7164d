-- Keep a blob, unless its table has been deleted meanwhile.
local log, blobs = KEYS[1], KEYS[2]
if redis.call('EXISTS', log) == 0 then
  return 'no_table'
end
redis.call('HSET', blobs, ARGV[1], ARGV[2])
return 'stored'
