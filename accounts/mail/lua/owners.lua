#!lua flags=no-writes
-- Ids of those whose resets go to an address. args: email
local Addresses = require('accounts/mail/addresses')

return call('SRANDMEMBER', Addresses.owners_key(args.email), 5)
