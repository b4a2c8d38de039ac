#!lua
-- Changes a profile. args: actor, email?, avatar?, approved? (the owner proved who they are), about? {text, mentions, images}
local Events = require('core/events')
local Images = require('core/images')
local Recent = require('core/recent')
local Site = require('core/site')
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local Trust = require('accounts/trust/trust')

local user = Users.acting()
local key, path = keys.user(user.id), '/users/' .. user.username
if args.about then
  Site.refuse_unless_writable()
  if args.about.text ~= '' and redis.sha1hex(args.about.text) == user.clearedAbout then refuse('cleared_text') end
  if string.find(args.about.text, '://', 1, true) and args.about.text ~= user.about then Trust.refuse_until_approved(user) end
  write_hash(key, {about = args.about.text, mentions = args.about.mentions})
  Images.register_all(args.about, path)
end
if args.email then
  local email, former, approved = args.email ~= '' and args.email or nil, Addresses.for_resets(user), args.approved and 1 or nil
  if email == user.email then
    if approved and user.formerEmail then
      Addresses.set(user, {email = email, emailConfirmed = user.emailConfirmed, formerEmail = former, emailApproved = 1})
    end
  elseif former and string.lower(former) == string.lower(args.email) then
    Addresses.set(user, {email = email, emailConfirmed = 1})
  else
    if approved then Addresses.tell_owner(user, 'email', email) end
    Addresses.set(user, {email = email, formerEmail = former, emailApproved = approved})
    if former and not approved then Events.emit('ApprovalWanted', {user_id = args.actor}) end
    if email then Events.emit('EmailGiven', {user_id = args.actor}) end
  end
  if email and args.avatar then Images.register(args.avatar, path) end
end
Recent.add(keys.changed_users(), user.id)
call('HSET', key, 'modifiedTime', NOW)
return read_hash(key)
