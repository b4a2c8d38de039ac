local FeedAddress = {}

-- The one from before an import too.
function FeedAddress.revoke(user_id)
  local key = keys.user(user_id)
  call('HDEL', keys.former_feed_tokens(), call('HGET', key, 'formerFeedToken') or '')
  call('HDEL', key, 'feedNonce', 'formerFeedToken')
end

return FeedAddress
