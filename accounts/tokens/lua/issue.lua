#!lua flags=allow-oom
-- Starts a token; on a full Redis too, or no moderator could sign in to make room.
-- args: actor, password (the hash that was checked), token, name, kind, scopes?, in_browser?, once?,
--   second_factor (whether that was checked)
-- Refuses: wrong_credentials, two_factor_required, too_many_tokens.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Tokens = require('accounts/tokens/revoke')

local user = Users.acting()
-- The password may have changed during the half second that checking it took.
if user.password ~= args.password then refuse('wrong_credentials') end

if user.totp and not args.second_factor then refuse('two_factor_required') end

if Idempotency.earlier_result() then
  return exists(keys.token(args.token)) or refuse('token_revoked')
end

local live, named = {}, 0
for digest, details in pairs(read_hash(keys.user_tokens(user.id)) or {}) do
  if exists(keys.token(digest)) then
    details = cjson.decode(details)
    live[#live + 1] = {digest = digest, used = details.used, named = details.kind == 'api'}
    if details.kind == 'api' then named = named + 1 end
  else
    Tokens.revoke(user.id, digest)
  end
end
-- Sign-ins are evicted first at the limit, so half of the places are reserved for them.
if args.kind == 'api' and named >= settings.MAX_TOKENS / 2 then refuse('too_many_tokens', {count = named}) end
table.sort(live, function(a, b)
  if a.named ~= b.named then return b.named end
  return a.used < b.used
end)
for i = 1, #live - settings.MAX_TOKENS + 1 do Tokens.revoke(user.id, live[i].digest) end

call('SET', keys.token(args.token), user.id, 'EX', settings.TOKEN_LIFETIME)
call('HSET', keys.user_tokens(user.id), args.token,
  cjson.encode({name = args.name, kind = args.kind, created = now, used = now, scopes = args.scopes, in_browser = args.in_browser or nil}))
Idempotency.remember(user.id)
