#!lua
-- args: actor, theme?, css?
local Users = require('accounts/actor')

local id = Users.acting().id
if args.theme then call('HSET', keys.user(id), 'theme', args.theme) end
if args.css == '' then
  call('DEL', keys.user_stylesheet(id))
  call('HDEL', keys.user(id), 'stylesheet')
elseif args.css then
  call('SET', keys.user_stylesheet(id), args.css)
  call('HSET', keys.user(id), 'stylesheet', VERSION)
end
