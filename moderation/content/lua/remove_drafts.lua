#!lua flags=allow-oom
-- For a migration: removes the unpublished articles that were made from removed diaries. args: diaries
--include moderation/content/removal

for _, id in ipairs(args.diaries) do
  local diary = read_post(id)
  if diary and diary.removed == '1' then set_draft_removed(diary, true) end
end
