#!lua flags=allow-oom
-- Changes the site's settings; on a full Redis too, since closing sign-up may be the cure.
-- args: actor, fields, about? {text, images}, css?, reason
--include core/audit
--include core/images
--include accounts/actor

local admin = acting_user()
local function log(action, subject, path) audit(admin, action, subject, path, args.reason) end

for field, text in pairs(args.fields) do
  if (call('HGET', keys.site_settings(), field) or args.defaults[field]) ~= text then
    call('HSET', keys.site_settings(), field, text)
    if field == 'sign_up' then log('set sign-up to', text) else log("changed the site's", field) end
  end
end

if args.about and args.about.text ~= (call('GET', keys.about_page()) or '') then
  call('SET', keys.about_page(), args.about.text)
  register_images(args.about, '/about')
  log('changed', 'the about page', '/about')
end

if args.css and args.css ~= (call('GET', keys.site_stylesheet()) or '') then
  call('SET', keys.site_stylesheet(), args.css)
  call('HSET', keys.site_settings(), 'stylesheet', args.css ~= '' and VERSION or '')
  log("changed the site's", 'stylesheet')
end
