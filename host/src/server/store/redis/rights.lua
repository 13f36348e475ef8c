-- ARGV  commands, each with its arguments after spaces
-- Returns those that this user may not run.
local refused = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do
    words[#words + 1] = word
  end
  if redis.acl_check_cmd and not redis.acl_check_cmd(unpack(words)) then
    refused[#refused + 1] = command
  end
end
return refused
