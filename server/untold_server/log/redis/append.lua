-- Append one entry if its command is new and the log ends where the writer thinks.
-- Scripts do not roll back, so every check comes before the first write.
local log, commands, feed = KEYS[1], KEYS[2], KEYS[3]
local head, id, data, command = unpack(ARGV, 1, 4)

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if not last then
  return { 'no_table' }
end

-- A writer whose reply was lost sends the same random id again.
if redis.call('XRANGE', log, id, id)[1] then
  return { 'stored' }
end

local earlier = command ~= '' and redis.call('HGET', commands, command)
if earlier then
  return { 'duplicate', earlier, redis.call('XRANGE', log, earlier, earlier)[1][2][2] }
end

if last[1] ~= head then
  return { 'conflict' }
end

redis.call('XADD', log, id, 'data', data)
if command ~= '' then
  redis.call('HSET', commands, command, id)
end
for i = 8, #ARGV do
  redis.call('HSETNX', feed, ARGV[i], id)
end
-- The command that tells the other nodes.
redis.pcall(unpack(ARGV, 5, 7))
return { 'stored' }
