local Addresses = require('accounts/mail/addresses')

local MailedLinks = {}

-- A link ends when what it was sent about changes.
function MailedLinks.stamp(digest, user, purpose)
  local about = {
    confirm = user.email or '',
    approve = (user.formerEmail or '') .. ' ' .. (user.email or ''),
    reset = (Addresses.for_resets(user) or '') .. user.password,
  }
  return redis.sha1hex(digest .. about[purpose])
end

-- Gives the user and the purpose. One route takes the links that confirm, and those that approve.
function MailedLinks.holder(digest, purpose)
  local link = read_hash(keys.mailed_link(digest))
  local user = link and (link.purpose == 'reset') == (purpose == 'reset') and read_hash(keys.user(link.user))
  if not (user and MailedLinks.stamp(digest, user, link.purpose) == link.stamp) then refuse('link_expired') end
  return user, link.purpose
end

return MailedLinks
