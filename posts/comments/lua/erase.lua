#!lua flags=allow-oom
-- Takes a closed account's name off some of its comments, and erases them if it asked for that.
-- args: ids (those of posts are skipped), account
local Comments = require('posts/comments/record')

for _, id in ipairs(args.ids) do
  local comment = read_hash(keys.comment(id))
  if comment then
    if args.account.erase or comment.deleted == '1' then
      Comments.change(comment, {deleted = '1', text = '', mentions = ''})
      Comments.relist(comment)
    end
    Comments.change(comment, {author = args.account.name})
  end
end
