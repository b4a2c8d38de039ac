-- What admins have switched off.
local Site = {}

function Site.is_read_only() return call('HGET', keys.site_settings(), 'read_only') == '1' end

function Site.federates()
  local federation, access = unpack(call('HMGET', keys.site_settings(), 'federation', 'access'))
  return federation and federation ~= 'off' and access ~= 'members'
end

-- Before anything that adds to the site. `feature` is boards, newsroom or polls, if the write belongs to one.
function Site.refuse_unless_writable(feature)
  if Site.is_read_only() then refuse('read_only') end
  if feature and call('HGET', keys.site_settings(), feature) == '' then refuse('switched_off') end
end

return Site
