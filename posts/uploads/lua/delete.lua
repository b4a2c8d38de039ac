#!lua flags=allow-oom
-- Forgets one of a user's pictures. args: user, name, path. Tells whether it was theirs.
if call('HDEL', keys.uploads(args.user), args.name) == 0 then return false end

if call('HGET', keys.user(args.user), 'avatar') == args.path then call('HDEL', keys.user(args.user), 'avatar') end
call('DEL', keys.image_uses(args.path))
-- A block stays, or deleting the picture and uploading it again would undo that.
if call('HGET', keys.image(args.path), 'status') == 'Blocked' then
  call('HDEL', keys.image(args.path), 'owner')
else
  call('DEL', keys.image(args.path))
  call('LREM', keys.latest_images(), 0, args.path)
end
return true
