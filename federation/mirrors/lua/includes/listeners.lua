-- Follows a mirror's community, and keeps track of the threads that can be dropped.
local Users = require('accounts/actor')
local Lanes = require('federation/lanes')
local Mirrors = require('federation/mirrors/mirrors')

local On = {}

function On.SectionSaved(event)
  local key, before = keys.section(event.id), event.before
  local section = read_hash(key)
  if section.visibility ~= 'public' or section['local'] == '1' then Mirrors.clear(section) end
  if (before.mirror_id or '') == (section.mirror_id or '') then return end
  if (before.mirror_id or '') ~= '' then
    Mirrors.follow(before, true)
    Mirrors.lift_bars(event.id)
  end
  if (section.mirror_id or '') == '' or not args.actor then return end -- an import brings its posts along
  Mirrors.follow(section)
  local backfill = {sender = section.mirror_id, fields = {type = 'Backfill'}, is_announced = true, time = now}
  backfill.number = call('INCR', keys.last_activity_number())
  Lanes.push('in', string.match(section.mirror_id, '//([^/]+)'), cjson.encode(backfill))
end

local function is_droppable(post_id) return call('ZSCORE', keys.mirrored_threads(), post_id) end

local function names_a_member(item)
  for name in string.gmatch(item.mentions or '', '[^ ]+') do
    if not Users.is_remote(name) then return true end
  end
end

local function follow(change)
  local item, before = change.item, change.before
  local post_id, is_new = item.postId or item.id, not before and not change.quietly
  if is_new and not item.postId and args.screen and args.screen.is_vetted then call('ZADD', keys.mirrored_threads(), NOW, post_id) end
  if not is_droppable(post_id) then return end
  if (not before and not item.federatedId) or names_a_member(item) or (before and before.section ~= item.section) then
    Mirrors.keep(post_id)
  elseif is_new and item.postId then
    call('RPUSH', keys.mirrored_parts(post_id), item.id)
    call('ZADD', keys.mirrored_threads(), NOW, post_id)
  end
end

function On.ItemPublished(change) follow(change) end
function On.ItemChanged(change) follow(change) end
function On.ItemWithdrawn(change) follow(change) end

function On.Voted(vote)
  local post_id = vote.item.postId or vote.item.id
  if vote.value == 0 or not is_droppable(post_id) then return end
  if not Users.is_remote(vote.voter_name) then return Mirrors.keep(post_id) end
  if vote.earlier == 0 then call('RPUSH', keys.mirrored_parts(post_id), vote.item.id .. ' ' .. vote.voter_id) end
end

function On.CommentSaved(comment) Mirrors.keep(comment.postId) end

return On
