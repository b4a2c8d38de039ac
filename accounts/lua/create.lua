#!lua
-- Makes an account. args: username, password (hashed), email, role, karma?, about?, setup_link?, once?
-- Refuses: username_taken, setup_done.
--include core/idempotency

local earlier = already_created()
if earlier then return read_hash(keys.user(earlier)) end

if args.setup_link and (exists(keys.role_holders('admin')) or not exists(keys.setup_link(args.setup_link))) then
  forbid('setup_done', 'This link has been used or has expired.')
end
local name_key = keys.user_id_by_name(string.lower(args.username))
if exists(name_key) then
  local detail = 'That username is taken.'
  conflict('username_taken', detail, {fields = {username = {detail}}})
end

local id = call('INCR', keys.last_user_id())
write_hash(keys.user(id), {
  id = id, username = args.username, password = args.password, role = args.role,
  email = args.email ~= '' and args.email or nil, about = args.about,
  karma = args.karma or settings.STARTING_KARMA, visitDay = math.floor(now / 86400),
  createdTime = NOW, modifiedTime = NOW,
})
call('SET', name_key, id)
if args.role ~= 'member' then call('SADD', keys.role_holders(args.role), id) end
if args.setup_link then call('DEL', keys.setup_link(args.setup_link)) end
remember_created(id)
return read_hash(keys.user(id))
