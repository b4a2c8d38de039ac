#!lua flags=allow-oom
-- Takes a closed account's messages out of the push log, which outlasts their place on a board.
-- args: user, name, former_name, start, count. Gives where to go on, if anywhere.
--include posts/departure/notices

local entries = call('XRANGE', keys.push_log(), args.start, '+', 'COUNT', args.count)
for _, entry in ipairs(entries) do
  local message = entry[2][4] == 'message' and cjson.decode(entry[2][6])
  if message and (message.userId == tostring(args.user) or not message.userId and renamed_notice(message.msg) ~= message.msg) then
    call('XDEL', keys.push_log(), entry[1])
  end
end
if #entries == args.count then return '(' .. entries[#entries][1] end
