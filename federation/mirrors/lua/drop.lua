#!lua flags=allow-oom
-- One step of dropping a mirrored thread: its newest parts first, and in the end its post. args: id, even_if_pinned?
-- Tells whether steps are left.
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Ledger = require('posts/votes/ledger')
local Votes = require('posts/votes/lookup')
local Pins = require('moderation/curation/pins')
local Targets = require('moderation/targets')
local Arrivals = require('federation/incoming/arrivals')
local Mirrors = require('federation/mirrors/mirrors')

local post, QUIETLY = Posts.read(args.id), {quietly = true}
if not post then return Mirrors.keep(args.id) end
if not call('ZSCORE', keys.mirrored_threads(), args.id) then return false end

if post.state ~= 'discarded' then
  local is_wanted = exists(keys.subscribers(post.id)) or (post.merged or '') .. (post.mergedInto or '') ~= ''
    or call('GET', keys.headline()) == post.id or call('HEXISTS', keys.pins(), post.id) == 1
  if is_wanted then return Mirrors.keep(post.id) end
  if call('HGET', keys.post(post.id), 'pinned') == '1' and not args.even_if_pinned then
    call('ZADD', keys.mirrored_threads(), NOW, post.id)
    return false
  end
  Pins.remove(post.id)
  Lifecycle.change(post, {state = 'discarded', deleted = '1', mentions = ''}, QUIETLY)
end

local function forget(kind, key, item)
  Arrivals.forget(kind, key, item.id)
  Targets.close_case(kind, item.id)
  call('ZREM', keys.user_unlisted(item.userId), item.id)
  call('UNLINK', key, keys.replies(item.id))
end

local parts = call('RPOP', keys.mirrored_parts(post.id), 25) or {}
for _, part in ipairs(parts) do
  local id, voter_id = string.match(part, '(%d+) ?(%d*)')
  local comment = id ~= post.id and Comments.get(id)
  if voter_id == '' then
    Lifecycle.change(comment, {deleted = '1', mentions = ''}, QUIETLY)
    call('ZREM', Comments.replies_key(comment), id)
    forget('comment', keys.comment(id), comment)
  elseif Votes.of(voter_id, id) ~= 0 then
    if comment then Ledger.record_comment_vote(voter_id, comment, 0) else Ledger.record_post_vote(voter_id, post, 0, 0) end
  end
end
if #parts > 0 then return true end

if Votes.of(post.userId, post.id) ~= 0 then Ledger.record_post_vote(post.userId, post, 0, 0) end
for _, follower in ipairs(call('ZRANGE', keys.followers(post.userId), 0, -1)) do call('ZREM', keys.timeline(follower), post.id) end
call('ZREM', keys.section_posts(post.section), post.id)
call('UNLINK', keys.silencers(post.id))
call('ZREM', keys.loose_threads(), post.id)
for part = 1, call('HGET', keys.post(post.id), 'sealedParts') or 0 do call('UNLINK', keys.sealed_texts(post.id, part)) end
forget('post', keys.post(post.id), post)
call('ZREM', keys.mirrored_threads(), post.id)
return false
