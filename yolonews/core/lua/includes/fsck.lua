-- The frame of a feature's fsck script, which defines, for keys by their declared names,
--   function records.<name>(placeholders...)               checks one key
--   function members.<name>(member, value, placeholders...) checks one entry of a collection
-- and ends with `return run_checks()`. Each expectation reports, and mends if args.repair.
-- A script that trusts other features' indexes has a line that starts with `--mends last`,
-- and one that the others must be able to trust, `--mends first`.
--keeps cached pages, unless it mends something
local records, members, problems = {}, {}, {}

local function report(key, text, ...)
  local mendable = select('#', ...) > 0
  problems[#problems + 1] = {key = key, text = text, mendable = mendable}
  if args.repair and mendable then
    call(...)
    call('SET', keys.site_version(), VERSION)
  end
end

local function differ(found, wanted)
  return found ~= wanted and not (tonumber(found) and tonumber(found) == tonumber(wanted))
end

local function expect_field(key, field, wanted)
  local found = call('HGET', key, field)
  if differ(found, wanted) then
    report(key, field .. ' is ' .. (found or 'missing') .. ', not ' .. wanted, 'HSET', key, field, wanted)
  end
end

local function expect_string(key, wanted)
  local found = call('GET', key)
  if differ(found, wanted) then
    report(key, 'is ' .. (found or 'missing') .. ', not ' .. wanted, 'SET', key, wanted, 'KEEPTTL')
  end
end

-- A false score means that the member doesn't belong.
local function expect_entry(key, member, score)
  local found = call('ZSCORE', key, member)
  if not score then
    if found then report(key, 'should not hold ' .. member, 'ZREM', key, member) end
  elseif differ(found, score) then
    report(key, (found and 'misplaces ' or 'lacks ') .. member, 'ZADD', key, score, member)
  end
end

local function expect_member(key, member, belongs)
  local found = call('SISMEMBER', key, member) == 1
  if belongs and not found then report(key, 'lacks ' .. member, 'SADD', key, member) end
  if found and not belongs then report(key, 'should not hold ' .. member, 'SREM', key, member) end
end

local function run_checks()
  local check = (args.group == 'records' and records or members)[args.name]
  for _, subject in ipairs(args.subjects) do
    -- One broken record must not hide the state of all the others.
    if not pcall(check, unpack(subject)) then
      report(args.name .. ' ' .. subject[1], "can't be checked: a record that it depends on is broken")
    end
  end
  return problems
end
