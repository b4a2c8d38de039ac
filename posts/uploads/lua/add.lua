#!lua
-- Records a picture whose file is saved. args: actor, name, path, checksum, details {size, width, height}, as_avatar
-- Refuses: blocked, picture_blocked, upload_quota.
local Images = require('core/images')
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')

local SMALLEST_SIZE = 20000 -- what a tiny one counts as, which bounds their number

local user = Users.acting()
local key = keys.uploads(user.id)
Site.refuse_unless_writable()
Restrictions.refuse_if_blocked(user)
if call('HEXISTS', keys.blocked_checksums(), args.checksum) == 1 or call('HGET', keys.image(args.path), 'status') == 'Blocked' then
  refuse('picture_blocked')
end

if call('HEXISTS', key, args.name) == 0 then
  local total = math.max(args.details.size, SMALLEST_SIZE)
  for _, details in ipairs(call('HVALS', key)) do total = total + math.max(cjson.decode(details).size, SMALLEST_SIZE) end
  if total > settings.UPLOAD_QUOTA then refuse('upload_quota', {megabytes = math.floor(settings.UPLOAD_QUOTA / 1048576)}) end
  args.details.time = now
  call('HSET', key, args.name, cjson.encode(args.details))
  Images.register(args.path, '/users/' .. user.username)
  write_hash(keys.image(args.path), {owner = user.id, uploadChecksum = args.checksum})
end
if args.as_avatar then call('HSET', keys.user(user.id), 'avatar', args.path) end
