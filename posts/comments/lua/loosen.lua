#!lua flags=allow-oom
-- Gives a sealed comment its text back, for those who must compare it. args: id, pointer, text
local Comments = require('posts/comments/record')
local Items = require('posts/items')

local key = keys.comment(args.id)
if Items.get(key, 'text') == args.pointer then Comments.write(Items.read(key), {text = args.text}) end
