--include core/audit
--include accounts/actor
--include accounts/tokens/revoke
--include moderation/targets

-- A ban has no key of its own: it is read from the user's record, with every write.
local FLAGS = {block = keys.block, plonk = keys.plonk}

local function user_under(moderator)
  local user = existing_user(args.user)
  if user.role == 'admin' then forbid('protected', "An admin can't be sanctioned.") end
  if is_staff(user) and moderator.role ~= 'admin' then forbid('protected', 'Only an admin can sanction a moderator.') end
  return user
end

local function impose(user, kind, days, reason)
  write_hash(keys.user(user.id), {[kind .. 'Ends'] = days and now + days * 86400 or 'inf', [kind .. 'Reason'] = reason})
  if FLAGS[kind] then call('SET', FLAGS[kind](user.id), 1, 'EX', days * 86400) else revoke_all_tokens(user.id) end
  call('ZADD', keys.sanctioned(), NOW, user.id)
  close_case('user', user.id)
end

local function audit_user(moderator, action, user)
  audit(moderator, action, user.username, '/users/' .. user.username, args.reason, user.id)
end
