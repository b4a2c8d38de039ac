#!lua flags=allow-oom
--include core/fsck
--include accounts/mail/addresses

local function confirmed_key(id)
  local address = reset_address(read_hash(keys.user(id)) or {})
  return address and owners_of(address)
end

function records.user(id)
  if confirmed_key(id) then expect_member(confirmed_key(id), id, true) end
end

function members.email_owners(id, _, digest)
  if confirmed_key(id) ~= keys.email_owners(digest) then expect_member(keys.email_owners(digest), id, false) end
end

return run_checks()
