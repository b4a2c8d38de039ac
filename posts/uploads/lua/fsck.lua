#!lua flags=allow-oom
-- `checks.py` adds the path, and whether the file is there.
local Fsck = require('core/fsck')

local members = Fsck.members

function members.uploads(name, _, user_id, path, has_file)
  if call('HEXISTS', keys.uploads(user_id), name) == 0 then return end
  if has_file == '' then Fsck.report(keys.uploads(user_id), 'lists ' .. name .. ', whose file is missing from YOLONEWS_UPLOAD_DIR') end
  if call('HEXISTS', keys.image(path), 'created_at') == 0 then Fsck.expect_field(keys.image(path), 'created_at', math.floor(now)) end
  Fsck.expect_field(keys.image(path), 'owner', user_id)
end

return Fsck.run()
