#!lua flags=allow-oom
-- args: user, id
call('HDEL', keys.mail_drafts(args.user), args.id)
