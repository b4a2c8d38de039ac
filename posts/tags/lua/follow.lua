#!lua
-- Follows a tag, or stops. args: actor, tag, followed, limit
local Users = require('accounts/actor')
local Synonyms = require('posts/tags/synonyms')

local key, tag = keys.followed_tags(Users.acting().id), Synonyms.main(args.tag)
if not args.followed then return call('SREM', key, tag, args.tag) end
if call('SISMEMBER', key, tag) == 0 and call('SCARD', key) >= args.limit then refuse('too_many_tags', {limit = args.limit}) end
call('SADD', key, tag)
