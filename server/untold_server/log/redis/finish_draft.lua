-- Turn a draft into a table, if all of it is still there and the id is free.
-- KEYS: the secret, the table's four parts, the draft's four, and outside a Cluster the list.
local secret_key, log, tables = KEYS[1], KEYS[2], KEYS[10]
local table_id, secret, head = unpack(ARGV, 1, 3)

if redis.call('EXISTS', log) == 1 then
  -- A writer whose reply was lost finds its own last entry.
  return redis.call('XRANGE', log, head, head)[1] and 'stored' or 'exists'
end

for part = 1, 4 do
  local size = redis.call(part == 1 and 'XLEN' or 'HLEN', KEYS[5 + part])
  if size ~= tonumber(ARGV[3 + part]) then
    return 'incomplete'
  end
end

redis.call('SET', secret_key, secret)
for part = 1, 4 do
  redis.call('UNLINK', KEYS[1 + part])
  if redis.call('PERSIST', KEYS[5 + part]) == 1 then
    redis.call('RENAME', KEYS[5 + part], KEYS[1 + part])
  end
end
if tables then
  redis.call('SADD', tables, table_id)
end
return 'stored'
