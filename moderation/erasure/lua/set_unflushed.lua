#!lua flags=allow-oom
-- Moves the marker on, unless another erasure has set it back meanwhile. args: old, new?
if call('GET', keys.unflushed()) ~= args.old then return end
if args.new then call('SET', keys.unflushed(), args.new) else call('DEL', keys.unflushed()) end
