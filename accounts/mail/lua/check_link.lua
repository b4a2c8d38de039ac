#!lua flags=no-writes
-- args: digest, purpose. Refuses: link_expired.
--include accounts/mail/links

holder_of_link()
