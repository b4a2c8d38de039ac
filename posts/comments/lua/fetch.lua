#!lua flags=no-writes
-- Comments with the viewer's votes, by id (args: ids) or from a list (args: key, cursor?, count).
-- Also args: viewer?, muting?
local Paging = require('core/paging')
local Votes = require('posts/votes/lookup')

local ids, entries = args.ids or {}, args.key and Paging.entries_after(args.key, args.cursor, args.count) or {}
for i, entry in ipairs(entries) do ids[i] = entry.id end

local rows, votes = {}, Votes.on(args.viewer, ids)
for i, id in ipairs(ids) do
  local record = read_hash(keys.comment(id))
  if record then
    local saved = args.viewer and call('ZSCORE', keys.saved_comments(args.viewer), id) and true or nil
    rows[#rows + 1] = {record = record, vote = votes[i] or 0, saved = saved, cursor = entries[i] and entries[i].cursor}
  end
end
return {rows = rows, mutes = args.viewer and args.muting and call('SMEMBERS', keys.mutes(args.viewer)) or {}}
