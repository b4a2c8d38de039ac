#!lua
-- Writes a page in one language or, without a title, deletes that. Deleting the general text deletes them all.
-- args: actor, slug, language, title?, writing?, in_footer?, seen?, limit. Refuses: too_many_pages, no_such_page, changed_meanwhile.
local Log = require('core/audit')
local Images = require('core/images')
local Users = require('accounts/actor')

local admin, key, field = Users.acting(), keys.page_texts(args.slug), args.language == '' and 'general' or args.language
local pages, count = cjson.decode(call('HGET', keys.site_settings(), 'pages') or '{}'), 0
for _ in pairs(pages) do count = count + 1 end
local old, page = cjson.decode(call('HGET', key, field) or '{}'), pages[args.slug]
if not (args.title and (page or field == 'general') or old.title) then refuse('no_such_page') end
if not page and count >= args.limit then refuse('too_many_pages', {limit = args.limit}) end
local is_new = not args.title or old.title ~= args.title or old.text ~= args.writing.text
if is_new and args.seen and args.seen ~= (old.version or 0) then refuse('changed_meanwhile') end

page = page or {titles = {}, in_footer = true}
if args.in_footer ~= nil then page.in_footer = args.in_footer end
page.titles[args.language] = args.title
pages[args.slug] = page.titles[''] and page or nil
call('HSET', keys.site_settings(), 'pages', cjson.encode(pages))
if not is_new then return end

if args.title then
  local version = {title = args.title, text = args.writing.text, version = call('LLEN', keys.page_history(args.slug)) + 1, time = now}
  call('HSET', key, field, cjson.encode(version))
  version.language, version.user_id = args.language, args.actor
  call('RPUSH', keys.page_history(args.slug), cjson.encode(version))
  Images.register_all(args.writing, '/pages/' .. args.slug)
  if args.slug == 'terms' then call('HSET', keys.site_settings(), 'terms_version', version.version) end
elseif pages[args.slug] then
  call('HDEL', key, field)
else
  call('DEL', key)
  if args.slug == 'terms' then call('HDEL', keys.site_settings(), 'terms_version') end
end
Log.write(admin, pages[args.slug] and 'changed_page' or 'deleted_page', {name = args.slug})
