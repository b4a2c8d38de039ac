#!lua flags=allow-oom
-- Has a worker write a member's export. A banned member may ask too. args: user, with_messages, seconds
local Events = require('core/events')

if call('SET', keys.export_wanted(args.user), 1, 'NX', 'EX', args.seconds) then
  Events.emit('ExportWanted', {user_id = args.user, with_messages = args.with_messages})
end
