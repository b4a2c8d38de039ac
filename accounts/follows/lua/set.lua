#!lua
-- Follows or unfollows, dropping the reader's cached timeline. args: actor, user, follow
-- Refuses: self_follow, too_many_follows.
--include accounts/actor
--include core/events

local reader, author = acting_user(), existing_user(args.user)
if args.follow and reader.id == author.id then
  forbid('self_follow', 'Your own posts are always in your timeline.')
end
local follows = call('ZSCORE', keys.following(reader.id), author.id) ~= false
if follows == args.follow then return end

if args.follow then
  -- The limit bounds the script that merges a timeline.
  if call('ZCARD', keys.following(reader.id)) >= settings.MAX_FOLLOWING then
    conflict('too_many_follows', 'You can follow at most ' .. settings.MAX_FOLLOWING .. ' people.')
  end
  call('ZADD', keys.following(reader.id), NOW, author.id)
  call('ZADD', keys.followers(author.id), NOW, reader.id)
else
  call('ZREM', keys.following(reader.id), author.id)
  call('ZREM', keys.followers(author.id), reader.id)
end
call('DEL', keys.timeline(reader.id), keys.empty_timeline(reader.id))
if not args.quiet then emit('UserFeedStaled', {user_id = args.actor}) end
