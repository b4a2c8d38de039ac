#!lua flags=allow-oom
-- Takes a closed account's name off some of what it wrote, or erases that.
-- args: user, name (its new one), former_name, erase, and items, article, channel or mutes (keys)
--include posts/departure/erase
--include posts/departure/notices
--include core/push

for _, id in ipairs(args.items or {}) do
  local post = read_post(id)
  local comment = not post and existing_comment(id)
  -- An article that others wrote in is theirs too. What was deleted has no reason to stay.
  local is_shared = string.find(call('HGET', keys.post(id), 'writers') or '', '%d %d')
  if (post or comment).deleted == '1' or (args.erase and not is_shared) then
    if post then erase_post(post) else erase_comment(comment) end
  end
  if post then change_post(post, {author = args.name}) else change_comment(comment, {author = args.name}) end
end

if args.article then
  call('SREM', keys.invited(args.article), args.former_name)
  for position, stored in ipairs(call('LRANGE', keys.revisions(args.article), 0, -1)) do
    local revision = cjson.decode(stored)
    if revision.author == args.former_name then
      revision.author = args.name
      call('LSET', keys.revisions(args.article), position - 1, cjson.encode(revision))
    end
  end
end

for _, id in ipairs(args.channel and call('LRANGE', keys.board(args.channel), 0, -1) or {}) do
  local message = read_hash(keys.message(id))
  if message and message.userId == tostring(args.user) then
    write_hash(keys.message(id), {user = args.name, url = '/users/' .. args.name, ua = ''})
    if args.erase and message.msg ~= '' then
      write_hash(keys.message(id), {msg = '', mentions = '', removed = '1'})
      push(args.channel, 'removed', {id = tonumber(id), retracts = message.pushId})
    end
  elseif message and not message.userId then
    call('HSET', keys.message(id), 'msg', renamed_notice(message.msg))
  end
end

for _, key in ipairs(args.mutes or {}) do
  if call('SREM', key, 'user:' .. string.lower(args.former_name)) == 1 then call('SADD', key, 'user:' .. args.name) end
end
