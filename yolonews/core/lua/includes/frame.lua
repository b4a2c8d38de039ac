-- What surrounds every script: its arguments, the time, and ways to refuse.
local call = redis.call
local args = cjson.decode(ARGV[1])

local redis_time = call('TIME')
-- Four decimals are as many as Lua prints without loss. NOW is for storing, now for arithmetic.
local NOW = string.format('%.4f', args.now or redis_time[1] + redis_time[2] / 1e6)
local now = tonumber(NOW)
-- A version that never repeats, as a counter would after a restore or a failover.
local VERSION = string.format('%x.%x', redis_time[1], redis_time[2])

-- Redis undoes nothing, so a script refuses before its first write.
local function refuse(status, code, detail, extra)
  error({status = status, code = code, detail = detail, extra = extra})
end
local function invalid(field, detail) refuse(400, 'invalid', detail, {fields = {[field] = {detail}}}) end
local function forbid(code, detail, extra) refuse(403, code, detail, extra) end
local function missing(what) refuse(404, 'not_found', 'There is no such ' .. what .. '.') end
local function conflict(code, detail, extra) refuse(409, code, detail, extra) end

local function read_hash(key)
  local flat = call('HGETALL', key)
  if #flat == 0 then return nil end
  local hash = {}
  for i = 1, #flat, 2 do hash[flat[i]] = flat[i + 1] end
  return hash
end

local function write_hash(key, hash)
  local flat = {}
  for field, value in pairs(hash) do
    flat[#flat + 1] = field
    flat[#flat + 1] = value
  end
  call('HSET', key, unpack(flat))
end

local function exists(key) return call('EXISTS', key) == 1 end

local finished, outcome = pcall(function()
--script
end)
if finished then
  --on success
  return cjson.encode({result = outcome})
end
if type(outcome) == 'table' and outcome.status then return cjson.encode(outcome) end
error(outcome)
