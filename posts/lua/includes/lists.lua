local SPARE = 10 -- as in `listings/models.py`

-- Answers for a list of posts, as `Post.objects.as_batch` wants it. `read` gives up to so many entries.
local function describe_list(read)
  local muting = args.viewer and args.muting or nil
  local count, ids, cursors = args.count + (muting and SPARE or 0), {}, {}
  for i, entry in ipairs(read(count)) do ids[i], cursors[i] = entry.id, entry.cursor end
  return {ids = ids, cursors = cursors, more = #ids == count, muting = muting}
end
