#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Posts = require('posts/record')
local Index = require('posts/search/index')

local records, members = Fsck.records, Fsck.members

function records.post(id, modified, terms)
  -- While events wait, a change may just be on its way.
  if call('XLEN', keys.events()) > 0 or not Index.is_as_read(id, modified) then return end
  local post = Posts.read(id)
  if not post then return end
  if call('GET', keys.indexed_terms(id)) ~= (Posts.is_listed(post) and terms) then
    Fsck.problems[#Fsck.problems + 1] = {key = keys.indexed_terms(id), text = 'is out of date', mendable = true}
    if args.repair then Index.update(post, terms) end
  elseif Posts.is_listed(post) then
    Index.each_term(post, terms, function(key, score) Fsck.expect_entry(key, id, score) end)
  end
end

function members.search_term(id, _, term)
  local terms = ' ' .. string.gsub(call('GET', keys.indexed_terms(id)) or '', '|', ' ') .. ' '
  if not string.find(terms, ' ' .. term .. ' ', 1, true) then Fsck.expect_entry(keys.search_term(term), id, false) end
end

function records.indexed_terms(id)
  if not exists(keys.post(id)) then Fsck.report(keys.indexed_terms(id), 'belongs to no post', 'DEL', keys.indexed_terms(id)) end
end

return Fsck.run()
