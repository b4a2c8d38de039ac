#!lua
-- Stores or updates an imported member, who invited them, or their lists. Nobody is mailed.
-- args: as `steps.py` gives them; attach. The result's `close` is an account for the caller to close.
local Images = require('core/images')
local Stats = require('core/tally')
local NewUsers = require('accounts/create')
local Follows = require('accounts/follows/record')
local Addresses = require('accounts/mail/addresses')
local Tokens = require('accounts/tokens/revoke')
local Items = require('posts/items')
local Aliases = require('transfer/importing/aliases')
local Tracking = require('transfer/importing/tracking')

-- The order is part of what is stored.
local FIELDS = {'username', 'password', 'totp', 'email', 'about', 'role', 'mail', 'banEnds', 'banReason', 'formerFeedToken', 'closed',
  'noInvites', 'silenced', 'avatar'}

local entry, wanted, result, steps = Tracking.read(), args.fields or {}, Tracking.result, {}

local function retire(name) call('SADD', keys.retired_names(), redis.sha1hex(string.lower(name))) end

local function add_former_name(user, name)
  if exists(keys.user_id_by_name(string.lower(name))) or call('HSETNX', keys.former_names(), string.lower(name), user.id) == 0 then return end
  retire(name)
  user.formerNames = (user.formerNames and user.formerNames .. ' ' or '') .. string.lower(name)
  call('HSET', keys.user(user.id), 'formerNames', user.formerNames)
end

-- A name that someone else only used to have is free for the member who has it now.
local function free_name(name, user_id)
  local holder = call('GET', keys.user_id_by_name(string.lower(name)))
  if holder and holder == user_id or not holder and call('HEXISTS', keys.former_names(), string.lower(name)) == 1 then return name end
  local free = NewUsers.free_name(name)
  result.renamed = free ~= name and free or nil
  return free
end

local function silence(user, ends)
  local seconds = math.floor((tonumber(ends) or 0) - now)
  for kind, key in pairs({block = keys.block(user.id), plonk = keys.plonk(user.id)}) do
    if seconds > 0 then
      write_hash(keys.user(user.id), {[kind .. 'Ends'] = ends, [kind .. 'Reason'] = args.silence_reason})
      call('SET', key, 1, 'EX', seconds)
      call('ZADD', keys.sanctioned(), NOW, user.id)
    elseif user.silenced and user[kind .. 'Ends'] == user.silenced then
      call('HDEL', keys.user(user.id), kind .. 'Ends', kind .. 'Reason')
      call('DEL', key)
    end
  end
end

local function write(user, changes)
  local key, former_name = keys.user(user.id), user.username
  if changes.username then
    if former_name then
      call('DEL', keys.user_id_by_name(string.lower(former_name)))
      call('ZREM', keys.usernames(), string.lower(former_name))
    end
    call('SET', keys.user_id_by_name(string.lower(changes.username)), user.id)
    call('ZADD', keys.usernames(), 0, string.lower(changes.username))
  end
  if changes.silenced and not args.own_id then silence(user, changes.silenced) end
  if changes.role then
    call('SREM', keys.role_holders(user.role or 'member'), user.id)
    if changes.role ~= 'member' then call('SADD', keys.role_holders(changes.role), user.id) end
  end
  if changes.email then
    local email = changes.email ~= '' and changes.email or nil
    Addresses.set(user, {email = email, emailConfirmed = email and args.confirmed and 1 or nil,
      formerEmail = args.extra.formerEmail, emailApproved = args.extra.emailApproved})
  end
  for name, value in pairs(changes) do
    user[name] = value
    local may_be_empty = name == 'mail' or name == 'banReason' and (user.banEnds or '') ~= ''
    if value == '' and not may_be_empty then call('HDEL', key, name) else call('HSET', key, name, value) end
  end
  if changes.username and former_name then add_former_name(user, former_name) end
  if (changes.totp or '') ~= '' then call('HSETNX', key, 'totpStep', 0) end
  if (changes.formerFeedToken or '') ~= '' then call('HSET', keys.former_feed_tokens(), changes.formerFeedToken, user.id) end
  if (changes.banEnds or '') ~= '' then
    call('ZADD', keys.sanctioned(), NOW, user.id)
    call('HSETNX', key, 'banReason', '')
  end
  if changes.password or (changes.banEnds or '') ~= '' then Tokens.revoke_all(user.id) end
  if args.gravatar then Images.register(args.gravatar, '/users/' .. user.username) end
  Images.register_all_lazily(args, '/users/' .. user.username)
end

local function create()
  local id = Tracking.new_id(keys.last_user_id(), 'members')
  local user = args.closed and {nameDigests = args.extra.nameDigests} or args.extra
  user.id, user.createdTime, user.modifiedTime = id, args.time, user.modifiedTime or args.time
  if not string.find(wanted.username, '@') then Stats.count('sign_ups', args.time, 1) end
  if args.closed then
    local anonymous = string.find(wanted.username, '^former%-%d') and args.own_id and wanted.username or NewUsers.free_name('former-' .. id)
    user.username, user.password, user.role, user.karma, user.status = anonymous, '!', 'member', 0, 'closed'
    write_hash(keys.user(id), user)
    call('SET', keys.user_id_by_name(anonymous), id)
    if wanted.username ~= anonymous then
      retire(wanted.username)
      call('HSETNX', keys.user(id), 'nameDigests', redis.sha1hex(string.lower(wanted.username)))
    end
    return id
  end
  user.karma, user.status = args.karma or settings.STARTING_KARMA, args.locked and 'imported' or nil
  user.visitDay = user.visitDay or math.floor(now / 86400)
  if not (args.locked or args.own_id) then user.movedIn = 1 end
  write_hash(keys.user(id), user)
  write({id = id}, wanted)
  return id
end

local RANK = {member = 1, editor = 2, moderator = 3, admin = 4}

-- They go on signing in as they do here, and gain their standing there.
local function attach(user)
  local changes = {karma = user.karma + (args.karma or 0), about = not user.about and wanted.about or nil}
  if RANK[wanted.role] > RANK[user.role] and not user.status then changes.role = wanted.role end
  if wanted.banEnds ~= '' and user.role == 'member' then changes.banEnds, changes.banReason = wanted.banEnds, wanted.banReason end
  write(user, changes)
end

local function add()
  local own = args.attach and args.may_attach and not args.closed and call('GET', keys.user_id_by_name(string.lower(wanted.username)))
  local id, new = Tracking.member_id(args.member) or own, {number = args.karma, set = args.has_time and args.time}
  Tracking.changes(new, FIELDS, wanted)
  wanted.closed = nil
  if not (id or args.closed) then wanted.username = free_name(wanted.username) end
  if not id then Tracking.note('added') end
  result.attached = own and not args.locked or nil
  if args.dry then return end
  if result.attached then attach(read_hash(keys.user(id))) end
  new.id = id or create()
  if not Tracking.member_id(args.member) then call('HSET', keys.imported_authors(args.source), args.member, new.id) end
  -- An author who is only a name has nothing to follow later.
  if not args.locked or args.own_id or args.is_complete then Tracking.save(new) end
end

local function is_last_admin(user) return user.role == 'admin' and call('SCARD', keys.role_holders('admin')) == 1 end

local function close(user)
  if is_last_admin(user) then return Tracking.keep('closed') end
  Tracking.changes(entry, FIELDS, {closed = '1'})
  Tracking.save(entry)
  if user.status == 'closed' then return end
  if Tracking.note('changed') then Addresses.set(user, {}) end -- or closing would mail them
  result.close = user.id
end

-- The source may let a member who has left come back.
local function reopen(user)
  if not Tracking.note('changed') then return end
  call('SREM', keys.retired_names(), redis.sha1hex(string.lower(wanted.username)))
  call('DEL', keys.user_id_by_name(user.username))
  call('HDEL', keys.user(user.id), 'status')
  call('HDEL', keys.imported_items(args.source), 'lists ' .. args.member)
  Tracking.changes(entry, FIELDS, wanted)
  entry.number = args.karma
  wanted.closed, wanted.username, wanted.karma, wanted.movedIn = nil, free_name(wanted.username), args.karma, 1
  write({id = user.id}, wanted)
  Tracking.save(entry)
end

local function update()
  local user = read_hash(keys.user(entry.id))
  if args.has_time and tonumber(entry.set) and math.abs(entry.set - args.time) > 86400 then refuse('other_source') end
  local is_closed, was_closed_there = user.status == 'closed', Tracking.was_set(entry, FIELDS, 'closed')
  if wanted.closed == '1' then return close(user) end
  if is_closed and was_closed_there and not Tracking.has_left(user.id) then return reopen(user) end
  if is_closed then -- all that they had is gone, and their name with it
    Tracking.keep('closed')
    return Tracking.note_leaver(user.id)
  end
  local changes = Tracking.changes(entry, FIELDS, wanted, user)
  if changes.role and is_last_admin(user) then changes.role = Tracking.keep('role') end
  if changes.username then changes.username = free_name(changes.username, user.id) end
  if changes.about then changes.mentions = '' end
  if user.status == 'imported' and not args.locked then changes.status, changes.movedIn = '', 1 end
  if args.karma and args.karma ~= entry.number then changes.karma, entry.number = user.karma + args.karma - entry.number, args.karma end
  if next(changes) and Tracking.note('changed') then write(user, changes) end
  Tracking.save(entry)
end

function steps.member()
  wanted.closed = args.closed and '1' or '0'
  if entry then update() else add() end
  local id = Tracking.member_id(args.member)
  if id and not args.closed and call('HGET', keys.user(id), 'status') ~= 'closed' then Aliases.note('user', id) end
end

function steps.relations()
  local id, inviter = Tracking.member_id(args.member), Tracking.member_id(args.inviter)
  local user = not args.dry and id and read_hash(keys.user(id))
  if not user then return end
  for _, name in ipairs(args.former_names) do
    if user.status == 'closed' then retire(name) else add_former_name(user, name) end
  end
  if args.names and user.about == args.about then call('HSET', keys.user(id), 'mentions', Tracking.mentions()) end
  if inviter and inviter ~= id and call('HSETNX', keys.user(id), 'invitedBy', inviter) == 1 then
    call('ZADD', keys.invitees(inviter), user.createdTime, id)
  end
end

local function set_member(key, value, is_wanted) return call(is_wanted and 'SADD' or 'SREM', key, value) end

local function set_dated(key, value, time) return time and call('ZADD', key, 'NX', time, value) or call('ZREM', key, value) end

-- Each adds a value with a time, and takes it out without one.
local LISTS = {
  saved_posts = function(user_id, id, time) set_dated(keys.saved_posts(user_id), id, time) end,
  hidden_posts = function(user_id, id, time) set_member(keys.mutes(user_id), 'post:' .. id, time) end,
  mutes = function(user_id, mute, time) set_member(keys.mutes(user_id), mute, time) end,
  followed_tags = function(user_id, tag, time) set_member(keys.followed_tags(user_id), tag, time) end,
  followed_sections = function(user_id, id, time) set_member(keys.followed_sections(user_id), id, time) end,
  muted_sections = function(user_id, id, time) set_member(keys.mutes(user_id), 'section:' .. id, time) end,
  saved_comments = function(user_id, id, time)
    set_dated(keys.saved_comments(user_id), id, time)
    set_dated(keys.saved_by_post(user_id), id, time and Items.get(keys.comment(id), 'postId'))
  end,
  follows = function(user_id, id, time)
    local may = not time or id ~= user_id and call('ZCARD', keys.following(user_id)) < settings.MAX_FOLLOWING
    if may and Follows.set({id = user_id}, {id = id}, time ~= nil) and time then
      call('ZADD', keys.following(user_id), time, id)
      call('ZADD', keys.followers(id), time, user_id)
    end
  end,
}

local HOLDS_IDS = {saved_posts = true, saved_comments = true, hidden_posts = true, followed_sections = true, muted_sections = true}

function steps.lists()
  if not entry and not Tracking.note('added') then return end
  local user_id, before, seen = Tracking.member(args.member), {}, {}
  entry = entry or {id = user_id, set = ''}
  if call('HGET', keys.user(user_id), 'status') == 'closed' then return Tracking.save(entry) end
  for known in string.gmatch(entry.set, '[^\t]+') do before[known] = true end
  for _, each in ipairs(args.entries) do
    local list, value, time = unpack(each)
    if list == 'follows' then value = Tracking.member_id(value) elseif HOLDS_IDS[list] then value = Tracking.id_of(value) end
    local known = value and list .. ' ' .. value
    if known and before[known] ~= false then
      if not before[known] and Tracking.note('changed') then LISTS[list](user_id, value, time) end
      seen[#seen + 1], before[known] = known, false
      Tracking.count(list, 1)
    end
  end
  for known, is_dropped in pairs(before) do
    local list, value = string.match(known, '(%S+) (.+)')
    if is_dropped and Tracking.note('changed') then LISTS[list](user_id, value) end
  end
  entry.set = table.concat(seen, '\t')
  Tracking.save(entry)
end

steps[args.type]()
return result
