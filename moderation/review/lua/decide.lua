#!lua
-- Publishes, refuses or sends back a candidate. args: actor, id, decision, reason, force?, seen?
-- Refuses: not_a_candidate, too_few_for, too_few_against, still_editing.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Locks = require('posts/newsroom/locks')
local ArticleStates = require('posts/newsroom/states')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')
local Inbox = require('notifications/inbox')
local Candidates = require('moderation/review/candidate')

local moderator, post = Users.acting(), Candidates.get(args.id)
local accepting = args.decision == 'accept'
if moderator.role ~= 'admin' then
  local staff = call('SCARD', keys.role_holders('moderator')) + call('SCARD', keys.role_holders('admin'))
  local tally = call('SCARD', keys.votes_for(post.id)) - call('SCARD', keys.votes_against(post.id))
  local needed = math.floor(staff / (accepting and settings.ACCEPT_DIVISOR or settings.REFUSE_DIVISOR)) + 1
  if (accepting and tally or -tally) < needed then
    refuse(accepting and 'too_few_for' or 'too_few_against', {needed = needed, tally = tally})
  end
end
Posts.refuse_if_changed(post, args.seen)
if (accepting or args.seen) and not args.force then Locks.refuse_if_anyone_edits(post.id, moderator, args.seen) end

local event = ({accept = 'published_article', refuse = 'refused_article', rewrite = 'sent_back_article'})[args.decision]
if accepting then
  Lifecycle.change(post, {state = 'published'})
  if Visibility.is_public(post) then call('HINCRBY', keys.user(post.userId), 'karma', settings.PUBLICATION_KARMA) end
else
  Lifecycle.change(post, {state = args.decision == 'refuse' and 'refused' or 'draft', stateTime = NOW, reason = args.reason})
end
if args.decision == 'rewrite' then call('DEL', keys.votes_for(post.id), keys.votes_against(post.id)) end
ArticleStates.after_change(post.id, event, {actor = moderator.username, reason = args.reason})
Log.write(moderator, event, {id = post.id}, args.reason)
for writer_id in string.gmatch(call('HGET', keys.post(post.id), 'writers') or post.userId, '%d+') do
  if writer_id ~= moderator.id then Inbox.add(writer_id, {kind = 'article', post = post.id, event = event, reason = args.reason}) end
end
