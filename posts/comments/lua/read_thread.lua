#!lua flags=no-writes
-- One page of a thread in display order, unless the caller has this version, and the viewer's part.
-- args: post, root?, cursor? (the last comment of the page before), limit, known_version?, viewer?
--include posts/comments/record
--include posts/votes/lookup

local TEXT_BUDGET = 1024 * 1024 -- a page of very long comments ends early
local REREAD_AFTER = 3600
local post = call('HMGET', keys.post(args.post), 'threadVersion', 'commentedTime')
local found = {version = post[1], comments = {}}
local comments, text_size = found.comments, 0

local function take(comment)
  if #comments == args.limit or text_size > TEXT_BUDGET then
    found.next = comments[#comments].id
    return false
  end
  comments[#comments + 1] = comment
  text_size = text_size + #comment.text
  return true
end

local function take_replies(key, after)
  for _, id in ipairs(call('ZRANGE', key, after, '+inf', 'BYSCORE', 'LIMIT', 0, args.limit - #comments + 1)) do
    local comment = read_hash(keys.comment(id))
    if comment and not (take(comment) and take_replies(keys.replies(id), '-inf')) then return false end
  end
  return true
end

local function resume_after(id)
  local comment = read_hash(keys.comment(id))
  if not comment or comment.postId ~= tostring(args.post) then invalid('cursor', 'That cursor is not one of this list.') end
  local has_room = take_replies(keys.replies(id), '-inf')
  while has_room and comment and comment.id ~= tostring(args.root) do
    has_room = take_replies(replies_key(comment), '(' .. reply_order(comment))
    comment = comment.parentId and read_hash(keys.comment(comment.parentId))
  end
end

if found.version ~= args.known_version then
  if args.cursor then
    resume_after(args.cursor)
  else
    if args.root then take(existing_comment(args.root)) end
    take_replies(keys.replies(args.root or args.post), '-inf')
  end
end

if args.viewer then
  local voted = call('ZRANGE', keys.voted_comments(args.viewer), args.post, args.post, 'BYSCORE', 'LIMIT', 0, 5000)
  found.votes = {}
  for i, vote in ipairs(votes_on(args.viewer, voted)) do found.votes[voted[i]] = vote end
  found.mutes = call('SMEMBERS', keys.mutes(args.viewer))
  found.subscription = call('SISMEMBER', keys.silencers(args.post), args.viewer) == 1 and 'silenced'
    or call('ZSCORE', keys.subscribers(args.post), args.viewer) and 'subscribed' or 'normal'
  found.now,found.last_read = now, tonumber(call('GET', keys.reading(args.post, args.viewer)))
  -- Reading again what has not changed needs no write.
  found.on_dashboard = call('SISMEMBER', keys.dashboard(args.viewer), args.post) == 1
  found.unread = found.on_dashboard or (found.last_read or 0) < math.max(tonumber(post[2] or 0), now - REREAD_AFTER)
end
return found
