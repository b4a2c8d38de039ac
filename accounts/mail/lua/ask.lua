#!lua
-- Has a worker send a mail. args: event, payload
--include core/events

emit(args.event, args.payload)
