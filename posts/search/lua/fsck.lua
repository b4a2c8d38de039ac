#!lua flags=allow-oom
--include core/fsck
--include posts/search/index

function records.post(id, modified, terms)
  -- While events wait, a change may just be on its way.
  if call('XLEN', keys.events()) > 0 or not is_as_read(id, modified) then return end
  local post = read_post(id)
  if not post then return end
  if call('GET', keys.indexed_terms(id)) ~= (is_listed(post) and terms) then
    problems[#problems + 1] = {key = keys.indexed_terms(id), text = 'is out of date', mendable = true}
    if args.repair then index_post(post, terms) end
  elseif is_listed(post) then
    each_term(post, terms, function(key, score) expect_entry(key, id, score) end)
  end
end

function members.search_term(id, _, term)
  local terms = ' ' .. string.gsub(call('GET', keys.indexed_terms(id)) or '', '|', ' ') .. ' '
  if not string.find(terms, ' ' .. term .. ' ', 1, true) then expect_entry(keys.search_term(term), id, false) end
end

function records.indexed_terms(id)
  if not exists(keys.post(id)) then report(keys.indexed_terms(id), 'belongs to no post', 'DEL', keys.indexed_terms(id)) end
end

return run_checks()
