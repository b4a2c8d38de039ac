#!lua
-- args: digest, purpose, user (the fields of their record that the mail was written from), lifetime
--keeps cached pages
--include accounts/mail/links

local key = keys.mailed_link(args.digest)
write_hash(key, {purpose = args.purpose, user = args.user.id, stamp = stamp_of(args.user, args.purpose)})
call('EXPIRE', key, args.lifetime)
