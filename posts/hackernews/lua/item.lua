#!lua flags=no-writes
-- A published post, a comment or a poll's answer. args: id
local MAX_KIDS = 5000
local item = {post = read_hash(keys.post(args.id)), comment = read_hash(keys.comment(args.id)), answer = read_hash(keys.answer(args.id))}
if item.answer then item.post = read_hash(keys.post(item.answer.postId)) end
if item.comment and item.comment.unannounced == '1' then return end
if not (item.comment or (item.post and item.post.state == 'published')) then return end

item.kids, item.parts = call('ZRANGE', keys.replies(args.id), 0, MAX_KIDS - 1), call('LRANGE', keys.poll_answers(args.id), 0, -1)
for id in string.gmatch(item.post and item.post.merged or '', '%d+') do
  for _, kid in ipairs(call('ZRANGE', keys.replies(id), 0, MAX_KIDS - 1)) do table.insert(item.kids, kid) end
end
return item
