#!lua flags=no-writes
-- The ids on one page of a thread that the caller may show, in display order, and the cursor of the next page.
-- args: post, root?, cursor? (the last comment of the page before), limit, order (best, newest or oldest), with_lines? (of those that are sealed)
local Comments = require('posts/comments/record')
local Items = require('posts/items')
local Visibility = require('posts/visibility')

local TEXT_BUDGET = 1024 * 1024 -- a page of very long comments ends early
local MAX_ANCESTORS = 20
local SEALED_SIZE = 1000
local ids, lines, text_size = {}, {}, 0
local found = {ids = ids, lines = args.with_lines and lines}

local function take(id)
  if #ids == args.limit or text_size > TEXT_BUDGET then
    found.next = ids[#ids]
    return false
  end
  ids[#ids + 1] = id
  local size = call('HSTRLEN', keys.comment(id), 'text')
  lines[id] = size == 0 and Items.line(keys.comment(id)) or nil
  text_size = text_size + (lines[id] and SEALED_SIZE or size)
  return true
end

local function by_time(key, after)
  local sign, replies, place = args.order == 'newest' and -1 or 1, call('ZRANGE', key, 0, -1), {}
  for _, id in ipairs(replies) do place[id] = sign * (Items.get(keys.comment(id), 'createdTime') or 0) end
  local function is_before(a, b) return place[a] < place[b] or (place[a] == place[b] and sign * a < sign * b) end
  if after then
    local later = {}
    place[after.id] = sign * after.createdTime
    for _, id in ipairs(replies) do later[#later + 1] = is_before(after.id, id) and id or nil end
    replies = later
  end
  table.sort(replies, is_before)
  return replies
end

local function by_score(key, after)
  return call('ZRANGE', key, after and '(' .. Comments.reply_order(after) or '-inf', '+inf', 'BYSCORE', 'LIMIT', '0', args.limit - #ids + 1)
end

-- `after` is one of the replies, if it and those before it have been shown.
local function take_replies(key, after)
  for _, id in ipairs((args.order == 'best' and by_score or by_time)(key, after)) do
    if not (take(id) and take_replies(keys.replies(id))) then return false end
  end
  return true
end

-- The post's own discussion comes first, and then that of each duplicate that was merged into it.
local posts, position_of = Visibility.threads_on(args.post), {}
for position, id in ipairs(posts) do position_of[id] = position end

local function take_discussions(first)
  for position = first, #posts do
    if not take_replies(keys.replies(posts[position])) then return end
  end
end

local function resume_after(id)
  local comment = Items.read(keys.comment(id))
  local position = comment and position_of[comment.postId] or refuse('bad_cursor')
  local has_room = take_replies(keys.replies(id))
  while has_room and comment and comment.id ~= tostring(args.root) do
    has_room = take_replies(Comments.replies_key(comment), comment)
    comment = comment.parentId and Items.read(keys.comment(comment.parentId))
  end
  if has_room and not args.root then take_discussions(position + 1) end
end

if args.cursor then
  resume_after(args.cursor)
elseif args.root then
  take(Comments.get(args.root).id)
  take_replies(keys.replies(args.root))
else
  take_discussions(1)
end
-- A page that starts within a branch shows what its first comments answer.
found.ancestors = {}
local parent_id = args.cursor and ids[1] and Items.get(keys.comment(ids[1]), 'parentId')
while parent_id and #found.ancestors < MAX_ANCESTORS do
  table.insert(found.ancestors, 1, parent_id)
  parent_id = parent_id ~= tostring(args.root) and Items.get(keys.comment(parent_id), 'parentId')
end
return found
