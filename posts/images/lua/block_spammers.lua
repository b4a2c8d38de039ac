#!lua flags=allow-oom
-- Blocks those of some images that only a spammer has used. Their bytes stay allowed elsewhere, since
-- spammers borrow pictures. args: user, name, uris. Gives {uri, checksum} of each copy to delete.
local ImageBlocks = require('posts/images/blocks')
local Items = require('posts/items')

local USES_KEPT = 20

local function is_theirs(path)
  local kind, id = string.match(path, '^/(%a+)s/(%d+)$')
  local key = kind == 'post' and keys.post(id) or kind == 'comment' and keys.comment(id)
  return path == '/users/' .. args.name or (key and Items.get(key, 'userId') == tostring(args.user))
end

local copies = {}
for _, uri in ipairs(args.uris) do
  local paths, theirs = call('ZRANGE', keys.image_uses(uri), 0, -1), 0
  for _, path in ipairs(paths) do theirs = theirs + (is_theirs(path) and 1 or 0) end
  -- A full list may have dropped the uses of others.
  if theirs > 0 and theirs == #paths and #paths < USES_KEPT and ImageBlocks.blocked_as(uri) ~= uri then
    local checksum = ImageBlocks.block_address(uri)
    if checksum then copies[#copies + 1] = {uri, checksum} end
  end
end
return copies
