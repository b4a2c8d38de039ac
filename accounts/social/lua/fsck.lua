#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

function members.user_identities(provider, _, user_id)
  local identity = call('HGET', keys.user_identities(user_id), provider)
  if identity then Fsck.expect_string(keys.identity(cjson.decode(identity).digest), user_id) end
end

function records.identity(digest)
  local user_id = call('GET', keys.identity(digest))
  if not user_id then return end
  for _, identity in ipairs(call('HVALS', keys.user_identities(user_id))) do
    if cjson.decode(identity).digest == digest then return end
  end
  Fsck.report(keys.identity(digest), 'is linked to nobody', 'DEL', keys.identity(digest))
end

return Fsck.run()
