local Notices = {}

-- Puts a closed account's new name into a notice's record. Tells whether that changed it.
function Notices.rename(notice, account)
  local before = notice.facts or notice.msg
  if notice.facts then
    local facts, is_named = cjson.decode(notice.facts), false
    for _, role in ipairs({'actor', 'member'}) do
      if facts[role] == account.former_name then facts[role], is_named = account.name, true end
    end
    if is_named then notice.facts = cjson.encode(facts) end
  else
    -- Up to format 2, a notice was a sentence. It begins with who acted, and two kinds name another member.
    local function renamed(start, name) return name == account.former_name and start .. account.name or nil end
    for _, start in ipairs({'', '%S+ invited ', '%S+ broke a lock of '}) do
      notice.msg = string.gsub(notice.msg, '^(' .. start .. ')([%w_-]+)', renamed)
    end
  end
  return (notice.facts or notice.msg) ~= before
end

return Notices
