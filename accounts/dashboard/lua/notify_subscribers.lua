#!lua
-- Tells one batch of a thread's subscribers. args: node, author, written, cursor?, count
-- Gives the next batch's cursor, if there may be one.
local Paging = require('core/paging')
local Dashboard = require('accounts/dashboard/notify')

local batch = Paging.entries_after(keys.subscribers(args.node), args.cursor, args.count)
for _, subscriber in ipairs(batch) do
  if tonumber(subscriber.score) <= args.written then Dashboard.notify(subscriber.id, args.node, args.author, args.written) end
end
if #batch == args.count then return batch[#batch].cursor end
