#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records = Fsck.records

function records.token(digest)
  local user_id = call('GET', keys.token(digest))
  -- A token outside the index would survive "sign out everywhere". Its scopes can't be recovered.
  if user_id and call('HEXISTS', keys.user_tokens(user_id), digest) == 0 then
    Fsck.report(keys.user_tokens(user_id), 'lacks a live token', 'HSET', keys.user_tokens(user_id), digest,
      cjson.encode({name = '', kind = 'api', created = now, used = now, scopes = {'read'}}))
  end
end

return Fsck.run()
