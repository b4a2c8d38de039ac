-- What a feature's fsck script is built on. For keys by their declared names, that script defines
--   function records.<name>(placeholders...)                to check one key
--   function members.<name>(member, value, placeholders...) to check one entry of a collection
-- and ends with `return Fsck.run()`. Each expectation reports, and mends if args.repair.
local Fsck = {records = {}, members = {}, problems = {}}

function Fsck.report(key, text, ...)
  local mendable = select('#', ...) > 0
  Fsck.problems[#Fsck.problems + 1] = {key = key, text = text, mendable = mendable}
  if args.repair and mendable then call(...) end
end

function Fsck.differ(found, wanted)
  return found ~= wanted and not (tonumber(found) and tonumber(found) == tonumber(wanted))
end

function Fsck.expect_field(key, field, wanted)
  local found = call('HGET', key, field)
  if Fsck.differ(found, wanted) then
    Fsck.report(key, field .. ' is ' .. (found or 'missing') .. ', not ' .. wanted, 'HSET', key, field, wanted)
  end
end

function Fsck.expect_string(key, wanted)
  local found = call('GET', key)
  if Fsck.differ(found, wanted) then
    Fsck.report(key, 'is ' .. (found or 'missing') .. ', not ' .. wanted, 'SET', key, wanted, 'KEEPTTL')
  end
end

-- A false score means that the member doesn't belong.
function Fsck.expect_entry(key, member, score)
  local found = call('ZSCORE', key, member)
  if not score then
    if found then Fsck.report(key, 'should not hold ' .. member, 'ZREM', key, member) end
  elseif Fsck.differ(found, score) then
    Fsck.report(key, (found and 'misplaces ' or 'lacks ') .. member, 'ZADD', key, score, member)
  end
end

function Fsck.expect_member(key, member, belongs)
  local found = call('SISMEMBER', key, member) == 1
  if belongs and not found then Fsck.report(key, 'lacks ' .. member, 'SADD', key, member) end
  if found and not belongs then Fsck.report(key, 'should not hold ' .. member, 'SREM', key, member) end
end

-- For how long a key with this setting as its lifetime is sure to exist, though the setting may have been lower.
function Fsck.lifetime(name, present) return math.min(present, call('HGET', keys.settings_used(), name) or present) end

function Fsck.run()
  local check = Fsck[args.group][args.name]
  for _, subject in ipairs(args.subjects) do
    -- One broken record must not hide the state of all the others.
    if not pcall(check, unpack(subject)) then
      Fsck.report(args.name .. ' ' .. subject[1], "can't be checked: a record that it depends on is broken")
    end
  end
  return Fsck.problems
end

return Fsck
