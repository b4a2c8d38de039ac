#!lua flags=allow-oom
--include core/fsck

local function check_follow(reader_id, author_id)
  expect_entry(keys.followers(author_id), reader_id, call('ZSCORE', keys.following(reader_id), author_id))
end

function members.following(author_id, _, reader_id) check_follow(reader_id, author_id) end

function members.followers(reader_id, _, author_id) check_follow(reader_id, author_id) end

return run_checks()
