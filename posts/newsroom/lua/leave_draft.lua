#!lua
-- Submits or discards a draft. args: actor, id, to (candidate or discarded), force?, seen?
-- Refuses: not_a_draft, blocked, still_editing.
local Log = require('core/audit')
local Events = require('core/events')
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Lifecycle = require('posts/lifecycle')
local Locks = require('posts/newsroom/locks')
local ArticleStates = require('posts/newsroom/states')
local Posts = require('posts/record')

local user, post = Users.acting(), Posts.of_kind(args.id, 'news', 'article')
if post.state ~= 'draft' then refuse('not_a_draft') end
if not Users.is_staff(user) then Site.refuse_unless_writable('newsroom') end
Restrictions.refuse_if_blocked(user)
Posts.refuse_if_changed(post, args.seen)
if not args.force then Locks.refuse_if_anyone_edits(post.id, user, args.seen) end

local event = args.to == 'candidate' and 'submitted_article' or 'discarded_article'
Lifecycle.change(post, {state = args.to, stateTime = NOW, reason = ''})
ArticleStates.after_change(post.id, event, {actor = user.username})
if user.id ~= post.userId then Log.write(user, event, {id = post.id}) end
if args.to == 'candidate' then Events.tell_listeners('WorkArrived') end
