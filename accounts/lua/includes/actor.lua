local function is_staff(user) return user.role == 'moderator' or user.role == 'admin' end

local function existing_user(id) return read_hash(keys.user(id)) or missing('user') end

-- The member who is writing, as they stand at this instant. Every write by a member starts here.
local function acting_user()
  return existing_user(args.actor)
end
