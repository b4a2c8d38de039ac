#!lua
-- Stores or updates an imported tag, log entry, banned domain, file, redirect or stored key. args: as `steps.py` gives them, or absent.
local Events = require('core/events')
local Images = require('core/images')
local Comments = require('posts/comments/record')
local Items = require('posts/items')
local Posts = require('posts/record')
local OldAddresses = require('gateways/redirects/old_addresses')
local Aliases = require('transfer/importing/aliases')
local Tracking = require('transfer/importing/tracking')

local entry, steps, once = Tracking.read(), {}, {}

-- For what is one field in each of some hashes. `wanted` has the values, and `places` the hashes' keys.
local function update_fields(names, places, wanted)
  local here, is_new = {}, not entry
  for _, name in ipairs(names) do here[name] = call('HGET', places[name], args.name) or nil end
  entry = entry or {id = '-', digests = string.rep(',', #names - 1)}
  if is_new then Tracking.note('added') end
  local changes = Tracking.changes(entry, names, wanted, here)
  for name, value in pairs(next(changes) and Tracking.note('changed') and changes or {}) do
    if args.absent or value == '0' then call('HDEL', places[name], args.name) else call('HSET', places[name], args.name, value) end
  end
  if args.absent then Tracking.forget() else Tracking.save(entry) end
  return changes
end

function steps.tag()
  if call('HEXISTS', keys.tag_synonyms(), args.name) == 1 then return Tracking.keep('tag') end
  local is_new = not entry
  local places = {details = keys.tag_details(), weight = keys.tag_weights()}
  local changes = update_fields({'details', 'weight'}, places, args.fields or {details = '', weight = '0'})
  if args.dry then return end
  if changes.weight and exists(keys.tag_posts(args.name)) then Events.emit('TagWeighted', {tag = args.name}) end
  for _, synonym in ipairs(is_new and args.synonyms or {}) do
    if synonym ~= args.name and call('EXISTS', keys.tag_posts(synonym)) + call('HEXISTS', keys.tag_details(), synonym) == 0 then
      call('HSETNX', keys.tag_synonyms(), synonym, args.name)
    end
  end
end

function steps.banned_domain()
  local is_banned = call('HEXISTS', keys.banned_domains(), args.name) == 1
  if args.absent then
    if is_banned and entry.set == '' and Tracking.note('changed') then call('HDEL', keys.banned_domains(), args.name) end
    return Tracking.forget()
  end
  if entry or not Tracking.note('added') then return end
  call('HSETNX', keys.banned_domains(), args.name, args.reason)
  Tracking.save({id = '-', set = is_banned and 'banned here first' or ''})
end

local function append(stream, fields)
  local flat = {}
  for name, value in pairs(fields) do flat[#flat + 1], flat[#flat + 2] = name, value end
  -- Removed items and corrections name their entry, so an export's entries keep their ids.
  local id = args.own_id and redis.pcall('XADD', stream, args.own_id, unpack(flat))
  return type(id) == 'string' and id or call('XADD', stream, '*', unpack(flat))
end

function once.log()
  local user_id, item_id = args.member and Tracking.member(args.member), Tracking.id_of(args.item)
  local item = item_id and (Items.read(keys.comment(item_id)) or Posts.read(item_id))
  local fields = {time = args.time, actor = args.actor, reason = args.reason}
  if args.extra.event or args.private and args.action == '' then
    fields.event, fields.facts = args.extra.event or 'noted', args.extra.facts or '{}'
  else
    local name = user_id and not args.private and call('HGET', keys.user(user_id), 'username')
    fields.event, fields.facts = 'in_own_words', cjson.encode({
      section = args.section and tonumber(Tracking.id_of(args.section) or refuse('orphan', {parent = args.section})),
      action = args.action, subject = args.subject ~= '' and args.subject or item and '#' .. item.id or name or '',
      path = args.extra.path or item and (item.postId and '/comments/' or '/posts/') .. item.id or name and '/users/' .. name or '',
    })
  end
  if user_id or item then append(keys.user_history(user_id or item.userId), fields) end
  if args.private then return end
  local id = append(keys.audit_log(), fields)
  if args.removal and item and item.removed == '1' then
    local write = item.postId and Comments.write or Posts.write
    write(item, {removalReason = args.reason, removalEntry = id})
  end
end

function steps.upload()
  local user_id = not args.dry and Tracking.member(args.member)
  -- Its file has been written again, though it was deleted here.
  local is_stray = user_id and (entry and call('HEXISTS', keys.uploads(user_id), args.name) == 0 or not entry and Tracking.has_left(user_id))
  Tracking.result.stray_file = is_stray or nil
  if entry or is_stray or not Tracking.note('added') then return end
  Tracking.save({id = '-'})
  call('HSET', keys.uploads(user_id), args.name, args.details)
  Images.register(args.path, '/users/' .. call('HGET', keys.user(user_id), 'username'))
  call('HSET', keys.image(args.path), 'owner', user_id)
  Aliases.note('upload', args.name)
end
steps.attachment = steps.upload

function steps.redirect()
  if call('HEXISTS', keys.redirects(), args.path) == 1 or not Tracking.note('added') then return end
  call('HSET', keys.redirects(), args.path, args.target)
  OldAddresses.note_start(args.path)
end

local READ_WHOLE = {string = {'GET'}, hash = {'HGETALL'}, set = {'SMEMBERS'}, list = {'LRANGE', 0, -1}, zset = {'ZRANGE', 0, -1, 'WITHSCORES'}}
local SIZE = {hash = 'HLEN', set = 'SCARD', list = 'LLEN', zset = 'ZCARD'}

-- Nil for a key of several parts, which is too large to compare.
local function digest_of(key)
  local kind = call('TYPE', key).ok
  if kind == 'none' then return 'none' end
  if SIZE[kind] and call(SIZE[kind], key) >= args.part_size then return nil end
  local content = call(READ_WHOLE[kind][1], key, unpack(READ_WHOLE[kind], 2))
  if type(content) == 'table' then table.sort(content) end
  return string.sub(redis.sha1hex(cjson.encode(content)), 1, 8)
end

function steps.stored()
  local part, key = string.match(args.key, '^stored (%d+) (.*)$')
  if entry and entry.digests == args.digest then return end
  if entry and entry.set ~= digest_of(key) then return (args.absent and Tracking.forget or Tracking.keep)(key) end
  if not Tracking.note(entry and 'changed' or 'added') then return end
  if part == '0' then call('DEL', key) end
  if args.absent then return Tracking.forget() end
  call(args.command, key, unpack(args.values))
  if args.expires then call('PEXPIREAT', key, args.expires) end
  Tracking.save({id = '-', digests = args.digest, set = digest_of(key)})
end

if steps[args.type] then
  steps[args.type]()
elseif not entry and Tracking.note('added') then
  once[args.type]()
  Tracking.save({id = '-'})
end
return Tracking.result
