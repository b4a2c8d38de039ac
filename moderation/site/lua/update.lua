#!lua flags=allow-oom
-- Changes the site's settings; on a full Redis too, since closing sign-up may be the cure.
-- args: actor, fields, about? {text, images}, texts (the like, by field), css?, reason
local Log = require('core/audit')
local Images = require('core/images')
local Push = require('core/push')
local Users = require('accounts/actor')
local NewUsers = require('accounts/create')

local admin = Users.acting()
local function log(event) Log.write(admin, event, {}, args.reason) end

local group, wanted = call('HGET', keys.site_settings(), 'federation_group'), args.fields.federation_group
if wanted and wanted ~= group and NewUsers.is_name_taken(wanted) then refuse('group_name_taken') end
if not (group or wanted) and (args.fields.federation or 'off') ~= 'off' then
  call('HSET', keys.site_settings(), 'federation_group', NewUsers.free_name('main'))
end

for field, text in pairs(args.fields) do
  if (call('HGET', keys.site_settings(), field) or args.defaults[field] or '') ~= text then
    call('HSET', keys.site_settings(), field, text)
    if field == 'access' then Push.recheck() end
    log(field == 'sign_up' and 'set_sign_up_' .. text or 'changed_' .. string.match(field, '^[%a_]+'))
  end
end

if args.about and args.about.text ~= (call('GET', keys.about_page()) or '') then
  call('SET', keys.about_page(), args.about.text)
  Images.register_all(args.about, '/about')
  log('changed_about')
end

for field, writing in pairs(args.texts or {}) do
  if writing.text ~= (call('HGET', keys.site_texts(), field) or '') then
    local page = string.match(field, '^%a+')
    call('HSET', keys.site_texts(), field, writing.text)
    Images.register_all(writing, '/' .. page)
    log('changed_' .. page)
  end
end

if args.css and args.css ~= (call('GET', keys.site_stylesheet()) or '') then
  call('SET', keys.site_stylesheet(), args.css)
  call('HSET', keys.site_settings(), 'stylesheet', args.css ~= '' and VERSION or '')
  log('changed_stylesheet')
end
