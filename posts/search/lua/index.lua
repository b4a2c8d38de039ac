#!lua flags=allow-oom
-- Brings one post's entries up to date. args: id, modified, terms
--include posts/search/index

if is_as_read(args.id, args.modified) then index_post(read_post(args.id), args.terms) end
