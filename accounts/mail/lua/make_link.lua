#!lua
-- args: digest, purpose, user (the fields of their record that the mail was written from), lifetime
local MailedLinks = require('accounts/mail/links')

local key = keys.mailed_link(args.digest)
write_hash(key, {purpose = args.purpose, user = args.user.id, stamp = MailedLinks.stamp(args.digest, args.user, args.purpose)})
call('EXPIRE', key, args.lifetime)
