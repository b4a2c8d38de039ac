#!lua
-- args: digest, purpose, user {id, email, password}, lifetime
--include accounts/mail/links

local key = keys.mailed_link(args.digest)
write_hash(key, {purpose = args.purpose, user = args.user.id, stamp = stamp_of(args.user, args.purpose)})
call('EXPIRE', key, args.lifetime)
