#!lua flags=no-writes
-- Ids of those whose resets go to an address. args: email
--include accounts/mail/addresses

return call('SRANDMEMBER', owners_of(args.email), 5)
