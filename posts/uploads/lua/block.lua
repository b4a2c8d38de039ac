#!lua flags=allow-oom
-- Blocks one of a spammer's pictures. args: path
local ImageBlocks = require('posts/images/blocks')

ImageBlocks.block_upload(args.path)
