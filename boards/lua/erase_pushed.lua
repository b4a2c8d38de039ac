#!lua flags=allow-oom
-- Takes a closed account's messages out of the push log, where they outlast their place on a board.
-- args: account, start, count. Gives where to go on, if anywhere.
local Notices = require('boards/renaming')

local entries = call('XRANGE', keys.push_log(), args.start, '+', 'COUNT', args.count)

for _, entry in ipairs(entries) do
  local message = entry[2][4] == 'message' and cjson.decode(entry[2][6])
  local is_theirs = message and message.userId == tostring(args.account.id)
  if is_theirs or (message and not message.userId and Notices.rename(message, args.account)) then
    call('XDEL', keys.push_log(), entry[1])
  end
end
if #entries == args.count then return '(' .. entries[#entries][1] end
