#!lua flags=allow-oom
-- Stores comments' texts in their packed form, unless they have changed meanwhile. They read the same, so no
-- cache is outdated. args: comments (each {id, text, packed}), last_id
for _, comment in ipairs(args.comments) do
  local key = keys.comment(comment[1])
  local text, edited, short_id, reported = unpack(call('HMGET', key, 'text', 'editedTime', 'shortId', 'reported'))
  -- A report, and a later import, tell an edit by comparing the stored text.
  local is_compared = reported or edited and short_id
  if text == comment[2] and not is_compared then call('HSET', key, 'text', comment[3]) end
end
call('HSET', keys.packing(), 'last_id', args.last_id)
