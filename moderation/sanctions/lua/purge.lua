#!lua flags=allow-oom
-- Removes some of a spammer's traces. args: user, and items (post and comment ids) or channel
--include moderation/targets
--include moderation/content/removal

for _, id in ipairs(args.items or {}) do
  local post = read_post(id)
  if post then set_post_removed(post, true) else set_comment_removed(existing_comment(id), true) end
  close_case(post and 'post' or 'comment', id)
end

for _, id in ipairs(args.channel and call('LRANGE', keys.board(args.channel), 0, -1) or {}) do
  if call('HGET', keys.message(id), 'userId') == tostring(args.user) then
    set_message_removed(read_hash(keys.message(id)), true)
    close_case('message', id)
  end
end
