#!lua flags=no-writes
-- Posts by id, each as {record, the viewer's vote, unread comments}. args: ids, viewer?
--include posts/personal

local ids, found = {}, {}
for _, id in ipairs(args.ids) do
  local record = read_hash(keys.post(id))
  if record then ids[#ids + 1], found[#found + 1] = id, {record, 0, 0} end
end
for _, mark in ipairs(personal_marks(ids)) do
  local post = found[mark[1] + 1]
  post[2], post[3] = mark[2], mark[3]
end
return found
