local function is_staff(user) return user.role == 'moderator' or user.role == 'admin' end

local function existing_user(id) return read_hash(keys.user(id)) or missing('user') end

local function refuse_sanctioned(code, what, ends, reason)
  local why = (reason or '') ~= '' and ' Reason: ' .. reason or ''
  forbid(code, what .. (ends and ' until {ends}.' or '.') .. why, {ends = ends})
end

-- The member who is writing, as they stand at this instant. Every write by a member starts here.
local function acting_user()
  local user = existing_user(args.actor)
  if user.status == 'closed' then forbid('closed', 'This account has been closed.') end
  local ban_ends = tonumber(user.banEnds or 0)
  if ban_ends > now then
    refuse_sanctioned('banned', 'This account is banned', ban_ends < math.huge and ban_ends or nil, user.banReason)
  end
  return user
end
