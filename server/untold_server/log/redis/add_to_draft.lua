-- Add to a draft's four parts, and count the fields that are new in each.
-- ARGV: how long the draft is to live, then for each addition its part, its name and its value.
local added = { 0, 0, 0, 0 }
for i = 2, #ARGV, 3 do
  local part, name, value = tonumber(ARGV[i]), ARGV[i + 1], ARGV[i + 2]
  if part == 1 then
    redis.call('XADD', KEYS[1], name, 'data', value)
    added[1] = added[1] + 1
  else
    added[part] = added[part] + redis.call(part == 4 and 'HSET' or 'HSETNX', KEYS[part], name, value)
  end
end
for part = 1, 4 do
  redis.call('EXPIRE', KEYS[part], ARGV[1])
end
return added
