-- KEYS[1]  the record: a hash of its parts and its revision
-- ARGV     base revision ('' for none), next revision ('' to remove), channel, notice,
--          then pairs of a part and its bytes ('' to remove)
-- Returns nil, or on a conflict the record as it stands.
if (redis.call('HGET', KEYS[1], 'revision') or '') ~= ARGV[1] then
  return redis.call('HGETALL', KEYS[1])
end
if ARGV[2] == '' then
  redis.call('DEL', KEYS[1])
else
  -- A server that is out of memory refuses only a script's first write, so that one must add.
  redis.call('HSET', KEYS[1], 'revision', ARGV[2])
  for i = 5, #ARGV, 2 do
    if ARGV[i + 1] == '' then
      redis.call('HDEL', KEYS[1], ARGV[i])
    else
      redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
    end
  end
end
redis.call('PUBLISH', ARGV[3], ARGV[4])
return false
