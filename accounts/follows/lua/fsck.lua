#!lua flags=allow-oom
local Fsck = require('core/fsck')

local members = Fsck.members

local function check_follow(reader_id, author_id)
  Fsck.expect_entry(keys.followers(author_id), reader_id, call('ZSCORE', keys.following(reader_id), author_id))
end

function members.following(author_id, _, reader_id) check_follow(reader_id, author_id) end

function members.followers(reader_id, _, author_id) check_follow(reader_id, author_id) end

return Fsck.run()
