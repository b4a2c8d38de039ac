#!lua flags=allow-oom
-- Closes an account. args: actor, erase, own_keys. Refuses: last_admin.
local Users = require('accounts/actor')
local Closing = require('accounts/closing')

local user = Users.get(args.actor) -- a banned member may leave too
if user.status == 'closed' then refuse('account_closed') end
Closing.close(user, args.erase, args.own_keys)
