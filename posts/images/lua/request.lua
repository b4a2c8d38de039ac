#!lua
-- Asks for a fetch, once however many readers are waiting. args: uri, lost (its file is gone)
--include core/events
--include posts/images/copies

if call('SET', keys.image_requested(args.uri), 1, 'NX', 'EX', 60) then
  if args.lost then drop_copy(args.uri) end
  emit('ImageWanted', {uri = args.uri})
end
