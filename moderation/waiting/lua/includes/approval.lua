local Items = require('posts/items')
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Inbox = require('notifications/inbox')

local Approval = {}

local MOST_AT_ONCE = 100

-- One that has been public before has had its link.
function Approval.is_duplicate(item) return item.canonical and not item.publishedTime and Listing.holder_of(item.canonical, item.id) end

function Approval.log(moderator, item, reason)
  SectionLog.write(Posts.section_of(item.id), moderator, item.postId and 'approved_comment' or 'approved_post', {id = item.id}, reason, item.userId)
  if not item.postId then Inbox.add(item.userId, {kind = 'moderation', post = item.id, event = 'approved_post'}) end
end

-- Reports can't hide it again.
function Approval.publish(item) Lifecycle.change(item, {state = 'published', approved = '1'}) end

-- All that is held only because its author is on probation. A duplicate stays in the queue.
function Approval.release_probation(moderator, user_id)
  for _, id in ipairs(call('ZRANGE', keys.user_unlisted(user_id), -MOST_AT_ONCE, -1)) do
    local item = Posts.read(id) or Items.read(keys.comment(id))
    local is_theirs = Sections.is_moderator(Posts.section_of(id), moderator)
    if is_theirs and item.heldFor == 'probation' and Visibility.is_held(item) and not Approval.is_duplicate(item) then
      Approval.publish(item)
      Approval.log(moderator, item, '')
    end
  end
end

return Approval
