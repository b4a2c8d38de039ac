#!lua
-- Asks for a fetch, once however many readers are waiting. args: uri, lost (its file is gone)
local Events = require('core/events')
local ImageCopies = require('posts/images/copies')

if call('SET', keys.image_requested(args.uri), 1, 'NX', 'EX', 60) then
  if args.lost then ImageCopies.drop(args.uri) end
  Events.emit('ImageWanted', {uri = args.uri})
end
