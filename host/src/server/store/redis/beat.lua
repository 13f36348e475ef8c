-- KEYS[1]  the nodes, each scored by the end of its life on the server's clock
-- ARGV     a node, and its life in milliseconds
-- Returns 1 if the server is out of memory or else 0, and the living nodes.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- A server that is out of memory refuses a script's write only if it is the first and may add.
-- So this one tests for memory, and the same write succeeds below, after a removal.
local test = redis.pcall('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
local refusal = type(test) == 'table' and test.err or ''
if refusal:find('^WRONGTYPE') then
  return redis.error_reply('WRONGTYPE ' .. KEYS[1] .. ' is not a sorted set; delete that key')
end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
if refusal ~= '' and ARGV[2] ~= '0' then
  redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
end
-- A life with twice its length left was given before the server's clock stepped back. A node that
-- is leaving has no length to judge by.
if ARGV[2] ~= '0' then
  for _, node in ipairs(redis.call('ZRANGE', KEYS[1], now + 2 * ARGV[2], '+inf', 'BYSCORE')) do
    redis.call('ZADD', KEYS[1], now + ARGV[2], node)
  end
end
return { refusal:find('^OOM') and 1 or 0, redis.call('ZRANGE', KEYS[1], 0, -1) }
