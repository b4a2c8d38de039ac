local Tokens = {}

function Tokens.revoke(user_id, digest)
  local held = call('HDEL', keys.user_tokens(user_id), digest) == 1
  if held then call('DEL', keys.token(digest)) end
  return held
end

function Tokens.revoke_all(user_id, except)
  for _, digest in ipairs(call('HKEYS', keys.user_tokens(user_id))) do
    if digest ~= except then Tokens.revoke(user_id, digest) end
  end
end

return Tokens
