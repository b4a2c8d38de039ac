#!lua flags=no-writes
-- From each of some queues of posts and comments, the oldest that are for this moderator, and how many there are.
-- args: viewer, queues, count
local Users = require('accounts/actor')
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')

local MOST_LOOKED_AT = constant('moderation.targets.MOST_LOOKED_AT')
local moderator, found = Users.get(args.viewer), {}
for n, key in ipairs(args.queues) do
  local entries, theirs, total = call('ZRANGE', key, 0, MOST_LOOKED_AT - 1, 'WITHSCORES'), {}, 0
  for i = 1, #entries, 2 do
    local id = entries[i]
    local kind = Items.exists(keys.comment(id)) and 'comment' or 'post'
    local cause = key == keys.held_items() and Items.get(kind == 'comment' and keys.comment(id) or keys.post(id), 'heldFor') or ''
    -- What reports have hidden is decided with those.
    if cause ~= 'reports' and Sections.is_moderator(Posts.section_of(id), moderator) then
      total = total + 1
      theirs[#theirs + 1] = total <= args.count and {kind = kind, id = tonumber(id), time = tonumber(entries[i + 1]), cause = cause} or nil
    end
  end
  found[n] = {entries = theirs, total = total}
end
return found
