#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Addresses = require('accounts/mail/addresses')

local records, members = Fsck.records, Fsck.members

local function confirmed_key(id)
  local address = Addresses.for_resets(read_hash(keys.user(id)) or {})
  return address and Addresses.owners_key(address)
end

function records.user(id)
  if confirmed_key(id) then Fsck.expect_member(confirmed_key(id), id, true) end
end

function members.email_owners(id, _, digest)
  if confirmed_key(id) ~= keys.email_owners(digest) then Fsck.expect_member(keys.email_owners(digest), id, false) end
end

return Fsck.run()
