#!lua
-- Tells one batch of a thread's subscribers. args: node, author, written, comment?, cursor?, count
-- Gives the next batch's cursor, if there may be one.
local Paging = require('core/paging')
local Dashboard = require('accounts/dashboard/notify')
local CommentNotes = require('accounts/inbox/comments')

local batch = Paging.entries_after(keys.subscribers(args.node), args.cursor, args.count)
local comment = args.comment and read_hash(keys.comment(args.comment))
for _, subscriber in ipairs(batch) do
  if tonumber(subscriber.score) <= args.written then
    Dashboard.notify(subscriber.id, args.node, args.author, args.written)
    local is_read = tonumber(call('GET', keys.reading(args.node, subscriber.id)) or 0) > args.written
    if comment and not is_read then CommentNotes.add(subscriber.id, 'comment', comment) end
  end
end
if #batch == args.count then return batch[#batch].cursor end
