#!lua
-- Submits or discards a draft. args: actor, id, to (candidate or discarded), force?
-- Refuses: not_a_draft, blocked, locked.
--include core/audit
--include accounts/actor
--include accounts/standing/checks
--include posts/lifecycle
--include posts/newsroom/states

local user, post = acting_user(), post_of_kind(args.id, 'news', 'article')
if post.state ~= 'draft' then conflict('not_a_draft', 'This article is no longer a draft.') end
refuse_if_blocked(user)
warn_of_open_locks(post.id, user)

local verb = args.to == 'candidate' and 'submitted' or 'discarded'
revise_post(post, {state = args.to, stateTime = NOW, reason = ''})
close_stage(post.id, user.username .. ' ' .. verb .. ' the article.')
if user.id ~= post.userId then audit(user, verb, 'article ' .. post.id, '/posts/' .. post.id) end
