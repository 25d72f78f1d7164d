-- Turn a draft into a table, if all of it is still there and the id is free.
-- KEYS: the list of tables, the secret, then the table's four parts, then the draft's four.
local tables, secret_key, log = KEYS[1], KEYS[2], KEYS[3]
local table_id, secret, head = unpack(ARGV, 1, 3)

if redis.call('EXISTS', log) == 1 then
  -- A writer whose reply was lost finds its own last entry.
  return redis.call('XRANGE', log, head, head)[1] and 'stored' or 'exists'
end

for part = 1, 4 do
  local size = redis.call(part == 1 and 'XLEN' or 'HLEN', KEYS[6 + part])
  if size ~= tonumber(ARGV[3 + part]) then
    return 'incomplete'
  end
end

redis.call('SET', secret_key, secret)
for part = 1, 4 do
  redis.call('UNLINK', KEYS[2 + part])
  if redis.call('PERSIST', KEYS[6 + part]) == 1 then
    redis.call('RENAME', KEYS[6 + part], KEYS[2 + part])
  end
end
redis.call('SADD', tables, table_id)
return 'stored'
