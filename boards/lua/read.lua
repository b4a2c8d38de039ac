#!lua flags=no-writes
-- A board's messages after an id, newest first. args: channel, after
local messages = {}
for _, id in ipairs(call('LRANGE', keys.board(args.channel), 0, -1)) do
  if tonumber(id) <= args.after then break end
  messages[#messages + 1] = read_hash(keys.message(id))
end
return messages
