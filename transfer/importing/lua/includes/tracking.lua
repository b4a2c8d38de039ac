-- What an import has brought. A later run applies only what has changed in the source since, and only where
-- this site still has what the earlier run gave it. Every script here takes args: source, type, key, dry.
--
-- Besides its id and the digests of its fields, an entry has:
--                   number                        set
--   member          their karma in the source     when they joined there
--   post, comment   its score less its votes      the voters' ids, negative for a vote down
--   merge                                         the id of the post that it went into
--   lists                                         each `<list> <value>`, with tabs between
--   banned_domain                                 a note, if it was banned here already
--   stored                                        a digest of the key as it was written
local Tracking = {}

local index = keys.imported_items(args.source)

Tracking.result = {outcome = 'unchanged', kept = {}, present = {}}

function Tracking.id_of(key) return key and string.match(call('HGET', index, key) or '', '^[^|]+') end

function Tracking.member_id(key)
  local authors = keys.imported_authors(args.source)
  return key and (call('HGET', authors, key) or call('HGET', authors, '#' .. redis.sha1hex(key))) or nil
end

function Tracking.member(key) return Tracking.member_id(key) or refuse('unknown_member', {member = key}) end

-- Those who have closed their account here, and not in the source. Nothing more of theirs comes in.
local leavers = ' ' .. (call('HGET', index, 'leavers') or '') .. ' '

function Tracking.has_left(user_id) return string.find(leavers, ' ' .. user_id .. ' ', 1, true) ~= nil end

function Tracking.note_leaver(user_id)
  if not (args.dry or Tracking.has_left(user_id)) then call('HSET', index, 'leavers', string.sub(leavers, 2) .. user_id) end
end

function Tracking.parent_id() return Tracking.id_of(args.parent) or refuse('orphan', {parent = args.parent}) end

-- Nil for a new record.
function Tracking.read()
  local stored = call('HGET', index, args.key)
  if not stored then return nil end
  local id, digests, number, set = string.match(stored, '^([^|]*)|([^|]*)|([^|]*)|(.*)$')
  return {id = id, digests = digests, number = tonumber(number) or 0, set = set, stored = stored}
end

function Tracking.save(entry)
  local stored = table.concat({entry.id, entry.digests or '', entry.number or 0, entry.set or ''}, '|')
  if stored ~= entry.stored and not args.dry then call('HSET', index, args.key, stored) end
  return Tracking.result
end

function Tracking.forget() if not args.dry then call('HDEL', index, args.key) end end

-- Tells whether to go on and write.
function Tracking.note(outcome)
  if Tracking.result.outcome ~= 'added' then Tracking.result.outcome = outcome end
  return not args.dry
end

function Tracking.keep(name) Tracking.result.kept[name] = true end

function Tracking.count(name, amount) Tracking.result.present[name] = (Tracking.result.present[name] or 0) + amount end

-- An export's own id, if the site had set it aside; otherwise the next one.
function Tracking.new_id(counter, range)
  local is_reserved = args.own_id and args.own_id >= 1 and args.own_id <= tonumber(call('HGET', index, 'reserved ' .. range) or 0)
  return tostring(is_reserved and args.own_id or call('INCR', counter))
end

local function digest(value)
  return (not value or value == '' or value == '0') and '' or string.sub(redis.sha1hex(value), 1, 8)
end

-- Gives those of the `wanted` fields to apply to the record that is `here`, and notes them as seen.
function Tracking.changes(entry, names, wanted, here)
  local earlier, seen, changes = string.gmatch((entry.digests or '') .. ',', '([^,]*),'), {}, {}
  for i, name in ipairs(names) do
    local before = earlier() or ''
    seen[i] = wanted[name] and digest(wanted[name]) or before
    if here and seen[i] ~= before and seen[i] ~= digest(here[name]) then
      local is_sealed = string.byte(here[name] or '') == 0 -- and so too old to have been edited here
      if is_sealed or digest(here[name]) == before then changes[name] = wanted[name] else Tracking.keep(name) end
    end
  end
  entry.digests = table.concat(seen, ',')
  return changes
end

-- Whether the source had this field at the last run.
function Tracking.was_set(entry, names, name)
  local earlier = string.gmatch(entry.digests .. ',', '([^,]*),')
  for _, each in ipairs(names) do
    if (earlier() or '') ~= '' and each == name then return true end
  end
end

-- The members that a text names, as its `mentions`. A former name leads to its owner too.
function Tracking.mentions()
  if not args.names then return args.extra and args.extra.mentions or '' end
  local found = {}
  for _, name in ipairs(args.names) do
    local id = call('GET', keys.user_id_by_name(name))
    found[#found + 1] = id and call('HGET', keys.user(id), 'username') or call('HEXISTS', keys.former_names(), name) == 1 and name or nil
  end
  return table.concat(found, ' ')
end

return Tracking
