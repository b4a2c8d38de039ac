#!lua
-- Makes an account. args: username, password (hashed), email, avatar?, role, karma?, about?, once?,
-- and newcomer? {invitation?} for a sign-up, or setup_link? for the first admin.
-- Refuses: username_taken, setup_done, sign_up_closed, invitation_needed.
--include core/idempotency
--include accounts/create

local earlier = already_created()
if earlier then return read_hash(keys.user(earlier)) end

if args.setup_link and (exists(keys.role_holders('admin')) or not exists(keys.setup_link(args.setup_link))) then
  forbid('setup_done', 'This link has been used or has expired.')
end

local user = create_user()
if args.setup_link then call('DEL', keys.setup_link(args.setup_link)) end
remember_created(user.id)
return user
