#!lua flags=allow-oom
-- Seals some of a thread's comments, unless it has changed since they were read. They read the same, so no cache is outdated.
-- args: post, version, ids, is_last; and as the attachment, their texts if those aren't in a part yet. Tells whether it did.
local Items = require('posts/items')

if (call('HGET', keys.post(args.post), 'threadVersion') or nil) ~= args.version then return false end
for _, id in ipairs(args.ids) do
  if call('HEXISTS', keys.comment(id), 'reported') == 1 or not exists(keys.comment(id)) then return false end
end
local part = ARGV[2] and call('HINCRBY', keys.post(args.post), 'sealedParts', 1)
if part then call('SET', keys.sealed_texts(args.post, part), ARGV[2]) end
for _, id in ipairs(args.ids) do
  local comment = read_hash(keys.comment(id))
  Items.seal(comment, select(2, Items.part_of(comment.text)) or part)
end
if args.is_last then call('ZREM', keys.loose_threads(), args.post) end
return true
