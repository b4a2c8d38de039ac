#!lua flags=allow-oom
-- Takes a conversation with staff off the desk, or puts it back. args: actor, id, closed, seen? (its `lastTime`)
local Users = require('accounts/actor')
local Conversations = require('notifications/conversations/conversations')

Users.acting()
local conversation = Conversations.get(args.id)
if args.closed and args.seen and args.seen ~= conversation.lastTime then refuse('changed_meanwhile') end
Conversations.set_closed(conversation, args.closed)
