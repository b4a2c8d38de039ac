-- A duplicate's votes and comments stay its own, so undoing a merge needs nothing moved back.
local Lifecycle = require('posts/lifecycle')
local Ledger = require('posts/votes/ledger')
local Votes = require('posts/votes/lookup')

local Merging = {}

-- `how` is for `Lifecycle.change`.
function Merging.set(post, main, is_merged, how)
  local ids, voters, inherited = {}, {}, 0
  for id in string.gmatch(main.merged or '', '%d+') do ids[#ids + 1] = id ~= post.id and id or nil end
  ids[#ids + 1] = is_merged and post.id or nil
  Lifecycle.change(post, {mergedInto = is_merged and main.id or ''}, how)
  -- As `Ledger.inherited_vote` counts: each voter once, for the first of these that they voted on.
  for _, id in ipairs(ids) do
    for _, voter_id in ipairs(call('ZUNION', 2, keys.post_upvotes(id), keys.post_downvotes(id))) do
      if not voters[voter_id] and Votes.of(voter_id, main.id) == 0 then
        local value, _, _, is_uncounted = Votes.of(voter_id, id)
        inherited = inherited + (is_uncounted and 0 or value)
      end
      voters[voter_id] = true
    end
  end
  Ledger.change_inherited(main, inherited - (main.inherited or 0))
  Lifecycle.set_duplicates(main, table.concat(ids, ' '), how)
end

return Merging
