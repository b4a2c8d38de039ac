#!lua flags=allow-oom
-- Uses up a code, which works only once. args: user, and step or else recovery. Gives whether it was good.
if not args.step then return call('SREM', keys.recovery_codes(args.user), args.recovery) == 1 end
if args.step <= tonumber(call('HGET', keys.user(args.user), 'totpStep') or math.huge) then return false end
call('HSET', keys.user(args.user), 'totpStep', args.step)
return true
