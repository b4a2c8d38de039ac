local Follows = {}

-- Follows or unfollows, dropping the reader's cached timeline. Tells whether that changed anything.
function Follows.set(reader, author, follow)
  if follow and reader.id == author.id then refuse('self_follow') end
  if (call('ZSCORE', keys.following(reader.id), author.id) ~= false) == follow then return false end
  if follow then
    -- The limit bounds the script that merges a timeline.
    if call('ZCARD', keys.following(reader.id)) >= settings.MAX_FOLLOWING then
      refuse('too_many_follows', {limit = settings.MAX_FOLLOWING})
    end
    call('ZADD', keys.following(reader.id), NOW, author.id)
    call('ZADD', keys.followers(author.id), NOW, reader.id)
  else
    call('ZREM', keys.following(reader.id), author.id)
    call('ZREM', keys.followers(author.id), reader.id)
  end
  call('DEL', keys.timeline(reader.id), keys.timeline_size(reader.id))
  return true
end

return Follows
