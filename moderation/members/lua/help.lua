#!lua
-- What an admin does to let a member back in. The member is told at the address that they had.
-- args: actor, user, event, reason, and for `changed_address`: email, avatar?. Refuses: account_closed, no_address, address_taken.
local Log = require('core/audit')
local Events = require('core/events')
local Images = require('core/images')
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')

local admin, user = Users.acting(), Users.get(args.user)
local key = keys.user(user.id)
if user.status == 'closed' then refuse('account_closed') end
if Users.is_remote(user.username) then refuse('remote_account') end
if args.event == 'sent_reset' and not Addresses.for_resets(user) then refuse('no_address') end
if args.event == 'ended_two_factor' and not user.totp then return user end
if args.event == 'changed_address' and user.email == args.email and Addresses.for_resets(user) == args.email then return user end
for _, owner in ipairs(args.email and call('SMEMBERS', Addresses.owners_key(args.email)) or {}) do
  if owner ~= user.id then refuse('address_taken', {name = call('HGET', keys.user(owner), 'username')}) end
end

Addresses.tell_owner(user, args.event)
if args.event == 'changed_address' then
  Addresses.set(user, args.email ~= '' and {email = args.email, emailConfirmed = 1} or {})
  call('HDEL', key, 'status', 'bouncedEmail') -- an imported author's account is now its owner's
  if args.avatar then Images.register(args.avatar, '/users/' .. user.username) end
elseif args.event == 'ended_two_factor' then
  call('HDEL', key, 'totp', 'totpStep')
  call('DEL', keys.recovery_codes(user.id))
elseif args.event == 'sent_reset' then
  Events.emit('ResetAsked', {who = user.username})
end
Log.write_privately(user.id, admin, args.event, args.reason)
-- The public log must not tell whose second factor is gone.
if args.event ~= 'saw_address' then Log.write(admin, 'helped_user', {name = user.username}) end
return read_hash(key)
