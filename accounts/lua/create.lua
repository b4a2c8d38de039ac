#!lua
-- Makes an account. args: username, password (hashed), email, avatar?, role, karma?, about?, once?,
-- and newcomer? {invitation?} for a sign-up, or setup_link? for the first admin.
-- Refuses: username_taken, setup_done, sign_up_closed, invitation_needed.
local Idempotency = require('core/idempotency')
local NewUsers = require('accounts/create')

local earlier = Idempotency.earlier_result()
if earlier then return read_hash(keys.user(earlier)) end

if args.setup_link and (exists(keys.role_holders('admin')) or not exists(keys.setup_link(args.setup_link))) then
  refuse('setup_done')
end

local user = NewUsers.create(args)
if args.setup_link then call('DEL', keys.setup_link(args.setup_link)) end
if args.probation then call('HSET', keys.site_settings(), 'probation', '1') end
Idempotency.remember(user.id)
return user
