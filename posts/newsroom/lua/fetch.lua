#!lua flags=no-writes
-- Articles with all that surrounds them. args: ids, viewer?
local Locks = require('posts/newsroom/locks')
local Votes = require('posts/votes/lookup')

local function describe(id, document)
  local article = {
    record = read_hash(keys.post(id)), document = document, revision = call('LLEN', keys.revisions(id)),
    writers = {}, hits = {}, locks = Locks.held(id), invited = call('SMEMBERS', keys.invited(id)),
    votes_for = call('SMEMBERS', keys.votes_for(id)), votes_against = call('SMEMBERS', keys.votes_against(id)),
    urgent = call('SISMEMBER', keys.urgent(), id) == 1, diary_id = tonumber(call('GET', keys.converted_from(id))),
    my_vote = args.viewer and Votes.of(args.viewer, id) or 0,
  }
  for user_id in string.gmatch(article.record.writers or '', '%d+') do
    local is_left_out = string.find((article.record.byline or '') .. ' ', '-' .. user_id .. ' ', 1, true)
    if not is_left_out then table.insert(article.writers, call('HGET', keys.user(user_id), 'username') or nil) end
  end
  for i, link in ipairs(cjson.decode(document).links) do article.hits[i] = tonumber(call('GET', keys.link_hits(link.id)) or 0) end
  return article
end

local articles = {}
for _, id in ipairs(args.ids) do
  local document = call('GET', keys.document(id))
  if document then articles[#articles + 1] = describe(id, document) end
end
return articles
