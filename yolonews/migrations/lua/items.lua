#!lua flags=allow-oom
-- A post that states no language was in the site's. args: ids, language
for _, id in ipairs(args.ids) do
  local state, language = unpack(call('HMGET', keys.post(id), 'state', 'language'))
  if state and (language or '') == '' then call('HSET', keys.post(id), 'language', args.language, 'version', VERSION) end
end
