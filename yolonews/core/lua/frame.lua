-- What every script and include starts with. `store/lua.py` adds `keys`, `settings` and `listeners` above it.
local call = redis.call
local args = cjson.decode(ARGV[1])

local redis_time = call('TIME')
local real_now = tonumber(redis_time[1])
-- Four decimals are as many as Lua prints without loss. NOW is for storing, now for arithmetic.
-- Bulk loading passes `args.now`, to date a write in the past.
local NOW = string.format('%.4f', args.now or redis_time[1] + redis_time[2] / 1e6)
local now = tonumber(NOW)
-- A version for caches. Unlike a counter, it doesn't repeat after a restore or a failover.
local VERSION = string.format('%x.%x', redis_time[1], redis_time[2])

-- Ends the script with a reason from a `wording.py`. Redis undoes nothing, so refuse before writing.
local function refuse(reason, facts) error({refused = reason, facts = facts}) end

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

-- An include is run when it is first required, so a listener costs nothing until its event comes.
local includes, required = {}, {}
local function require(name)
  required[name] = required[name] or includes[name]()
  return required[name]
end

-- A failed command has no line number, and Redis hides `debug`. But `error` can prefix a message with
-- the position of a caller: above this function are `redis.call`, and then the line that we want.
local function with_position(problem)
  if type(problem) == 'table' and problem.err then
    problem.err = problem.err .. ' at ' .. select(2, pcall(error, '', 4))
  end
  return problem
end

-- For bulk loading: runs `step` with each of `args.batch` as the arguments, or once if there is no batch.
-- Setting a script up takes longer than storing one item.
local function for_each_in_batch(step)
  if not args.batch then return step() end
  local outcomes, present = {}, NOW
  for i, each in ipairs(args.batch) do
    args, NOW = each, each.now and string.format('%.4f', each.now) or present
    now = tonumber(NOW)
    local finished, outcome = xpcall(step, with_position)
    if not (finished or type(outcome) == 'table' and outcome.refused) then error(outcome, 0) end
    outcomes[i] = finished and {result = outcome} or outcome
  end
  return outcomes
end

local function run(script, changed_topics)
  local finished, outcome = xpcall(script, with_position)
  if finished then
    for _, key in ipairs(changed_topics) do call('SET', key, VERSION) end
    return cjson.encode({result = outcome})
  end
  if type(outcome) == 'table' and outcome.refused then return cjson.encode(outcome) end
  error(outcome, 0)
end
