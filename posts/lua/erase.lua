#!lua flags=allow-oom
-- Takes a closed account's name off some of its posts, and erases them if it asked for that.
-- args: ids (its own, or articles that it wrote in; those of comments are skipped), account
local Erasing = require('posts/erasing')
local Posts = require('posts/record')

-- An article that others wrote in is theirs too. Once deleted, it is kept only while one of them is still here.
local function is_kept_for_others(post)
  local writers = call('HGET', keys.post(post.id), 'writers') or ''
  if post.deleted ~= '1' then return string.find(writers, '%d %d') end
  for id in string.gmatch(post.state == 'published' and (post.credited or '') or writers, '%d+') do
    if call('HGET', keys.user(id), 'status') ~= 'closed' then return true end
  end
end

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  if post and call('HGET', keys.user(post.userId), 'status') == 'closed' then
    local is_theirs = post.userId == tostring(args.account.id)
    if (post.deleted == '1' or (is_theirs and args.account.erase)) and not is_kept_for_others(post) then Erasing.post(post) end
    if is_theirs then Posts.write(post, {author = args.account.name}) end
  end
end
