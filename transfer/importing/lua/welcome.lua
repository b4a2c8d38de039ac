#!lua
-- Asks for a welcome mail to those of these members who have moved in and have had none. Gives their number. args: ids, dry
local Events = require('core/events')

local count = 0
for _, id in ipairs(args.ids) do
  local moved, welcomed, confirmed, ban_ends, topics = unpack(call('HMGET', keys.user(id), 'movedIn', 'welcomed', 'emailConfirmed', 'banEnds', 'mail'))
  local wants_no_mail = topics == '' -- such as one who had left the old site
  if moved and confirmed and not (welcomed or wants_no_mail) and tonumber(ban_ends or 0) < now then
    count = count + 1
    if not args.dry then
      call('HSET', keys.user(id), 'welcomed', 1)
      Events.emit('WelcomeWanted', {user_id = id})
    end
  end
end
return count
