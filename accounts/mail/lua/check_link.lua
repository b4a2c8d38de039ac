#!lua flags=no-writes
-- args: digest, purpose. Gives {the user's record, the link's own purpose}. Refuses: link_expired.
--include accounts/mail/links

return {holder_of_link()}
