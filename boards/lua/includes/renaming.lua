local Notices = {}

-- Puts an account's new name into a notice's record. Tells whether that changed it.
function Notices.rename(notice, account)
  local facts, is_named = cjson.decode(notice.facts), false
  for _, role in ipairs({'actor', 'member'}) do
    if facts[role] == account.former_name then facts[role], is_named = account.name, true end
  end
  if is_named then notice.facts = cjson.encode(facts) end
  return is_named
end

return Notices
