-- Remove a table, and leave a note for a while, so that nobody takes it for lost.
-- KEYS: the note, then all of the table's.
local note = KEYS[1]
local token, life_s = ARGV[1], ARGV[2]

if redis.call('UNLINK', unpack(KEYS, 2)) == 0 then
  -- A writer whose reply was lost finds its own note.
  return redis.call('GET', note) == token and 1 or 0
end
redis.pcall('SET', note, token, 'EX', life_s)
redis.pcall(unpack(ARGV, 3, 5))
return 1
