#!lua
-- Has a worker send a mail. args: event, payload
local Events = require('core/events')

Events.emit(args.event, args.payload)
