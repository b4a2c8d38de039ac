#!lua flags=no-writes
-- Comments with the viewer's votes, by id (args: ids) or from a list (args: cursor?, count, and key unless it is of all comments).
-- Also args: viewer?, filtering?. By id, `posts` has what the rule needs of theirs.
local Paging = require('core/paging')
local Latest = require('posts/comments/latest')
local Items = require('posts/items')
local Visibility = require('posts/visibility')
local Votes = require('posts/votes/lookup')

local ids, entries = args.ids or {}, {}
if args.count then entries = args.key and Paging.entries_after(args.key, args.cursor, args.count) or Latest.entries_after(args.cursor, args.count) end
for i, entry in ipairs(entries) do ids[i] = entry.id end

local rows, posts, votes = {}, {}, Votes.on(args.viewer, ids)
for i, id in ipairs(ids) do
  local record = Items.read(keys.comment(id))
  if record then
    posts[record.postId] = posts[record.postId] or Visibility.read(keys.post(record.postId))
    local saved = args.viewer and call('ZSCORE', keys.saved_comments(args.viewer), id) and true or nil
    rows[#rows + 1] = {record = record, vote = votes[i] or 0, saved = saved, cursor = entries[i] and entries[i].cursor}
  end
end
return {rows = rows, posts = posts, sections_version = call('GET', keys.sections_version()),
  mutes = args.viewer and args.filtering and call('SMEMBERS', keys.mutes(args.viewer)) or {}}
