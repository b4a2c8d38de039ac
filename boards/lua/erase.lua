#!lua flags=allow-oom
-- Puts an account's new name on one board. If it is closed, and asked for that, its messages are erased.
-- args: channel, account
local Push = require('core/push')
local Notices = require('boards/renaming')

local account = args.account
local is_closed = call('HGET', keys.user(account.id), 'status') == 'closed'

for _, id in ipairs(call('LRANGE', keys.board(args.channel), 0, -1)) do
  local message = read_hash(keys.message(id))
  if message and message.userId == tostring(account.id) then
    write_hash(keys.message(id), {user = account.name, url = '/users/' .. account.name, ua = is_closed and '' or nil})
    if account.erase and message.msg ~= '' then
      write_hash(keys.message(id), {msg = '', mentions = '', removed = '1'})
      Push.send(args.channel, 'removed', {id = tonumber(id), retracts = message.pushId})
    end
  elseif message and not message.userId and Notices.rename(message, account) then
    write_hash(keys.message(id), message)
  end
end
