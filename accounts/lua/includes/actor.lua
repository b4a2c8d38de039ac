local Users = {}

function Users.is_staff(user) return user.role == 'moderator' or user.role == 'admin' end

-- Someone on another server, whose name is `name@host`.
function Users.is_remote(username) return string.find(username, '@', 1, true) ~= nil end

function Users.is_banned(user) return tonumber(user.banEnds or 0) > now end

function Users.get(id) return read_hash(keys.user(id)) or refuse('no_such_user') end

-- `ends` is nil for a sanction that has no end.
function Users.refuse_sanctioned(sanction, ends, reason)
  refuse(ends and sanction or sanction .. '_for_good', {ends = ends, reason = reason})
end

-- The member who is writing, as they stand at this instant. Every write by a member starts here.
function Users.acting()
  local user = Users.get(args.actor)
  if user.status == 'closed' then refuse('account_closed') end
  if user.application then refuse('application_waits') end
  if Users.is_banned(user) then
    local ban_ends = tonumber(user.banEnds)
    Users.refuse_sanctioned('banned', ban_ends < math.huge and ban_ends or nil, user.banReason)
  end
  return user
end

return Users
