#!lua flags=allow-oom
-- Forgets the images that only a closed account's profile, or what was erased of its texts, used.
-- Without an account, those of every closed one's erased texts, and of texts that no longer exist.
-- args: account?, uris, gone? (a set of more paths). Gives {uri, checksum} of each copy to delete.
local ImageCopies = require('posts/images/copies')
local Items = require('posts/items')

local USES_KEPT = 20
local profile, copies = args.account and '/users/' .. args.account.former_name, {}

local function is_erased(path)
  local kind, id = string.match(path, '^/(%a+)s/(%d+)$')
  if kind ~= 'post' and kind ~= 'comment' then return false end
  local key = kind == 'post' and keys.post(id) or keys.comment(id)
  local author, deleted, text = unpack(call('HMGET', key, 'userId', 'deleted', 'text')) -- none that is deleted is sealed
  if args.account then return author == tostring(args.account.id) and deleted == '1' end
  return not Items.exists(key) or (deleted == '1' and (text or '') == '' and call('HGET', keys.user(author), 'status') == 'closed')
end

for _, uri in ipairs(args.uris) do
  local uses = keys.image_uses(uri)
  local paths = call('ZRANGE', uses, 0, -1)
  -- A full list may have dropped the uses of others, and has to stay full to say so.
  if #paths >= USES_KEPT and profile then
    local time = call('ZSCORE', uses, profile)
    if time then call('ZADD', uses, time, '/users/' .. args.account.name) end
    call('ZREM', uses, profile)
  elseif #paths > 0 and #paths < USES_KEPT and (args.account or string.sub(uri, 1, 1) ~= '/') then -- an upload is its owner's
    for _, path in ipairs(paths) do
      if path == profile or (args.gone or {})[path] or is_erased(path) then call('ZREM', uses, path) end
    end
    if not exists(uses) and call('HGET', keys.image(uri), 'status') ~= 'Blocked' and call('HEXISTS', keys.image(uri), 'owner') == 0 then
      local checksum = ImageCopies.drop(uri)
      if checksum then copies[#copies + 1] = {uri, checksum} end
      call('DEL', keys.image(uri), keys.image_failure(uri), keys.image_requested(uri))
      call('LREM', keys.latest_images(), 0, uri)
    end
  end
end
return copies
