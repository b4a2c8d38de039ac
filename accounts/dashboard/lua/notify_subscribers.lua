#!lua
-- Tells one batch of a thread's subscribers. args: node, author, written, cursor?, count
-- Gives the next batch's cursor, if there may be one.
--keeps cached pages
--include core/paging
--include accounts/dashboard/notify

local batch = entries_after(keys.subscribers(args.node), args.cursor, args.count)
for _, subscriber in ipairs(batch) do
  if tonumber(subscriber.score) <= args.written then notify(subscriber.id, args.node, args.author, args.written) end
end
if #batch == args.count then return batch[#batch].cursor end
