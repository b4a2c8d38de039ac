#!lua flags=allow-oom
-- Takes a closed account's name off some of its comments, and erases them if it asked for that.
-- args: ids (those of posts are skipped), account
local Comments = require('posts/comments/record')
local Erasing = require('posts/erasing')
local Items = require('posts/items')

for _, id in ipairs(args.ids) do
  local comment = Items.read(keys.comment(id))
  if comment then
    if args.account.erase or comment.deleted == '1' then Erasing.comment(comment) end
    Comments.write(comment, {author = args.account.name})
  end
end
