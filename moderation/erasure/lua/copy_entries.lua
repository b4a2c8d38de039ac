#!lua flags=allow-oom
-- Adds to the copy of a stream. With `stream`, the copy then replaces it, unless it has gone past the entry `last`.
-- args: copy, entries ({id, field, value, ...} each), stream?, last?, erasures (how many there were at the start)
for _, entry in ipairs(args.entries) do call('XADD', args.copy, unpack(entry)) end
call('EXPIRE', args.copy, 3600)
if not args.stream or call('XRANGE', args.stream, args.last, '+', 'COUNT', 1)[1] then return 'more' end
-- Or it would bring back what a later erasure has taken out.
if call('HLEN', keys.erasures()) ~= args.erasures then return 'outdated' end
if exists(args.copy) and exists(args.stream) then
  call('RENAME', args.copy, args.stream)
  call('PERSIST', args.stream)
else
  call('DEL', args.stream, args.copy)
end
return 'done'
