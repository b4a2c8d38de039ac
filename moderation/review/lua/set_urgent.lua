#!lua
-- args: actor, id, urgent. Refuses: not_a_candidate.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Locks = require('posts/newsroom/locks')
local Candidates = require('moderation/review/candidate')

local moderator, post = Users.acting(), Candidates.get(args.id)
if call(args.urgent and 'SADD' or 'SREM', keys.urgent(), post.id) == 1 then
  Log.write(moderator, args.urgent and 'marked_urgent' or 'marked_not_urgent', {id = post.id})
  Locks.announce(post.id, 'urgency')
end
