#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

function records.document(id)
  local document, texts = cjson.decode(call('GET', keys.document(id))), {}
  for i, paragraph in ipairs(document.paragraphs) do texts[i] = paragraph.text end
  local text = table.concat(texts, '\n\n')
  if call('HGET', keys.post(id), 'text') ~= text then
    Fsck.report(keys.post(id), 'has another text than its document', 'HSET', keys.post(id), 'text', text, 'version', VERSION)
  end
  for _, link in ipairs(document.links) do
    Fsck.expect_string(keys.link_url(link.id), link.url)
    Fsck.expect_string(keys.link_article(link.id), id)
    if link.id > tonumber(call('GET', keys.last_link_id()) or 0) then Fsck.expect_string(keys.last_link_id(), link.id) end
  end
  for user_id in string.gmatch(call('HGET', keys.post(id), 'writers') or '', '%d+') do
    if not call('ZSCORE', keys.user_articles(user_id), id) then Fsck.expect_entry(keys.user_articles(user_id), id, NOW) end
  end
end

function records.converted_from(id) Fsck.expect_string(keys.converted_to(call('GET', keys.converted_from(id))), id) end

function members.urgent(id)
  if call('HGET', keys.post(id), 'state') ~= 'candidate' then Fsck.expect_member(keys.urgent(), id, false) end
end

function members.votes_for(login, _, id)
  if call('SISMEMBER', keys.votes_for(id), login) == 1 then Fsck.expect_member(keys.votes_against(id), login, false) end
end

return Fsck.run()
