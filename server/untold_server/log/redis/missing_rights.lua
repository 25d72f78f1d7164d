-- The commands that this user may not run on our keys and channels. Redis 6 cannot say.
-- ARGV: a name with our prefix, then each command and how many arguments it takes.
local name, missing = ARGV[1], {}
for i = 2, #ARGV, 2 do
  local arguments = { name, name, name, name }
  local known, allowed = pcall(function()
    return redis.acl_check_cmd(ARGV[i], unpack(arguments, 1, tonumber(ARGV[i + 1])))
  end)
  if known and not allowed then
    missing[#missing + 1] = ARGV[i]
  end
end
return missing
