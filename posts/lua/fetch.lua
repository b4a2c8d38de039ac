#!lua flags=no-writes
-- Posts by id, each as {record, the viewer's vote, unread comments}. args: ids, viewer?
--include posts/personal

local votes, unread = personal_marks(args.ids)
local found = {}
for i, id in ipairs(args.ids) do
  local record = read_hash(keys.post(id))
  if record then found[#found + 1] = {record, votes[i] or 0, unread[i] or 0} end
end
return found
