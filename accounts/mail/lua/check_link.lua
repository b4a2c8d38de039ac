#!lua flags=no-writes
-- args: digest, purpose. Gives {the user's record, the link's own purpose}. Refuses: link_expired.
local MailedLinks = require('accounts/mail/links')

return {MailedLinks.holder(args.digest, args.purpose)}
