#!lua
-- args: digest, link {purpose, user, email, password}, lifetime

write_hash(keys.mailed_link(args.digest), args.link)
call('EXPIRE', keys.mailed_link(args.digest), args.lifetime)
