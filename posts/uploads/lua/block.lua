#!lua flags=allow-oom
-- Blocks one of a spammer's pictures. args: path
local ImageBlocks = require('posts/images/blocks')

if not ImageBlocks.blocked_as(args.path) then ImageBlocks.block_address(args.path) end
