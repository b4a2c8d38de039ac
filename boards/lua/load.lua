#!lua
-- A message in bulk. args: actor, channel, text, mentions, ua
local Users = require('accounts/actor')
local Boards = require('boards/append')

Boards.append_old(args.channel, Boards.message_by(Users.acting(), args))
