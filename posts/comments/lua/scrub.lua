#!lua flags=allow-oom
-- Takes a text that was replaced out of its part, unless that has changed since it was read. args: pointer, post, part, checksum;
-- and as the attachment, what is left of the part, if anything.
local key = keys.sealed_texts(args.post, args.part)
if redis.sha1hex(call('GET', key) or '') ~= args.checksum then return end
if ARGV[2] then call('SET', key, ARGV[2]) else call('DEL', key) end
call('SREM', keys.replaced_texts(), args.pointer)
