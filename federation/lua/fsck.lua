#!lua flags=allow-oom
local Buckets = require('core/buckets')
local Fsck = require('core/fsck')
local Items = require('posts/items')

local records, members = Fsck.records, Fsck.members

function records.lane(direction, host)
  local due = keys.due_lanes(direction)
  if exists(keys.lane(direction, host)) and not call('ZSCORE', due, host) then Fsck.report(due, 'lacks ' .. host, 'ZADD', due, NOW, host) end
end

local function check_address(key, known_as)
  local address = Items.get(key, 'federatedId')
  if not address or Buckets.get(keys.federated_ids, address) then return end
  Fsck.problems[#Fsck.problems + 1] = {key = key, text = "can't be found by its federated id", mendable = true}
  if args.repair then Buckets.set(keys.federated_ids, address, known_as) end
end

function records.post(id) check_address(keys.post(id), 'post ' .. id) end

function records.comment(id) check_address(keys.comment(id), 'comment ' .. id) end

function members.sealed_comments(id) records.comment(id) end

function members.remote_followers(follower, _, kind, id)
  local inbox, inboxes = call('HGET', keys.remote_followers(kind, id), follower), keys.follower_inboxes(kind, id)
  if inbox and call('HEXISTS', inboxes, inbox) == 0 then Fsck.report(inboxes, 'lacks ' .. inbox, 'HSET', inboxes, inbox, 1) end
  if inbox then Fsck.expect_entry(keys.host_follows(string.match(follower, '//([^/]+)')), table.concat({follower, kind, id}, ' '), 0) end
end

function members.mirrored_threads(id)
  if not exists(keys.post(id)) then Fsck.expect_entry(keys.mirrored_threads(), id, false) end
end

return Fsck.run()
