-- How far an account is trusted. `User.is_established` says the same in Python.
local Users = require('accounts/actor')

local Trust = {}

local function is_on(setting) return call('HGET', keys.site_settings(), setting) == '1' end

local function is_new(user)
  if not user.newcomer or user.vouched or user.bot or user.role ~= 'member' then return false end
  return now < user.createdTime + settings.PROBATION_TIME or tonumber(user.earned or 0) < settings.PROBATION_KARMA
end

function Trust.is_established(user) return not (user.bot or is_new(user)) end

function Trust.is_on_probation(user) return is_new(user) and is_on('probation') end

-- Before anything that other members would see.
function Trust.refuse_if_unconfirmed(user)
  local is_confirmed = user.emailConfirmed or user.formerEmail or Users.is_remote(user.username)
  if not is_confirmed and not Users.is_staff(user) and is_new(user) and is_on('confirmed_address') then refuse('address_unconfirmed') end
end

function Trust.refuse_on_probation(user)
  Trust.refuse_if_unconfirmed(user)
  if Trust.is_on_probation(user) then refuse('on_probation') end
end

-- For places where nothing can be held: drafts, and links on boards.
function Trust.refuse_until_approved(user)
  Trust.refuse_if_unconfirmed(user)
  if not user.approved then Trust.refuse_on_probation(user) end
end

function Trust.refuse_many_mentions(user, mentions)
  local _, count = string.gsub(mentions, '[^ ]+', '')
  if count > settings.PROBATION_MENTIONS and Trust.is_on_probation(user) then
    refuse('too_many_mentions', {limit = settings.PROBATION_MENTIONS})
  end
end

return Trust
