#!lua flags=allow-oom
-- For a migration: removes the unpublished articles that were made from removed diaries. args: diaries
local Posts = require('posts/record')
local Removal = require('moderation/content/removal')

for _, id in ipairs(args.diaries) do
  local diary = Posts.read(id)
  if diary and diary.removed == '1' then Removal.set_draft_removed(diary, true) end
end
