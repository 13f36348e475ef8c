-- KEYS[1]  the record: a hash of its parts and its revision
-- ARGV     base revision ('' for none), next revision ('' to remove), channel, notice,
--          '1' to write even if the server is out of memory,
--          then pairs of a part and its bytes ('' to remove)
-- Returns nil, or on a conflict the record as it stands.
local revision = redis.pcall('HGET', KEYS[1], 'revision')
if type(revision) == 'table' then
  -- A key of another type is reported as a record with no parts. Any other error is the server's.
  return revision.err:find('^WRONGTYPE') and { 'revision', '' } or revision
end
if (revision or '') ~= ARGV[1] then
  return redis.call('HGETALL', KEYS[1])
end
if ARGV[2] == '' then
  redis.call('DEL', KEYS[1])
else
  -- A server that is out of memory refuses a script's write only if it is the first and may add.
  if ARGV[5] == '1' then
    redis.call('HDEL', KEYS[1], 'no such part')
  end
  redis.call('HSET', KEYS[1], 'revision', ARGV[2])
  for i = 6, #ARGV, 2 do
    if ARGV[i + 1] == '' then
      redis.call('HDEL', KEYS[1], ARGV[i])
    else
      redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
    end
  end
end
redis.call('PUBLISH', ARGV[3], ARGV[4])
return false
