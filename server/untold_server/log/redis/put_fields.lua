-- Keep blobs or snapshots, unless their table has been deleted meanwhile.
local log, hash = KEYS[1], KEYS[2]
if redis.call('EXISTS', log) == 0 then
  return 'no_table'
end
for i = 1, #ARGV, 2 do
  redis.call('HSET', hash, ARGV[i], ARGV[i + 1])
end
return 'stored'
