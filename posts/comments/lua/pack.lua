#!lua flags=allow-oom
-- Stores comments' texts in their packed form, unless they have changed meanwhile. They read the same, so no
-- cache is outdated. args: comments (each {id, text, packed}), last_id
for _, comment in ipairs(args.comments) do
  local key = keys.comment(comment[1])
  if call('HGET', key, 'text') == comment[2] then call('HSET', key, 'text', comment[3]) end
end
call('HSET', keys.packing(), 'last_id', args.last_id)
