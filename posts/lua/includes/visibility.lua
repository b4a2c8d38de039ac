-- What is shown to all who may enter an item's section, by the table in `visibility.py`.
local Items = require('posts/items')
local Sections = require('posts/sections/record')

local RULES = constant('posts.visibility.RULES')
local PAGE, WORDS, THREAD = 1, 2, 3
local EVERYONE, STAFF = constant('posts.visibility.EVERYONE'), constant('posts.visibility.STAFF')

local Visibility = {FIELDS = constant('posts.visibility.FIELDS')}

local function audience(item, part)
  local narrowest = EVERYONE
  for field, rules in pairs(RULES) do
    local access = rules[item[field]]
    if access and access[part] > narrowest then narrowest = access[part] end
  end
  return narrowest
end

-- Of a comment, these three leave its post aside.
function Visibility.has_page(item) return audience(item, PAGE) == EVERYONE end
function Visibility.is_shown(item) return audience(item, WORDS) == EVERYONE end
function Visibility.is_gone(item) return audience(item, WORDS) >= STAFF end

function Visibility.has_shown_thread(post) return audience(post, THREAD) == EVERYONE end

-- Its section keeps it out of all that the whole site shares. This is how it is listed; `Sections.admits` says who may read it.
function Visibility.is_restricted(post) return post.reach == 'restricted' end

function Visibility.is_public(post) return Visibility.is_shown(post) and not Visibility.is_restricted(post) end

function Visibility.is_held(item) return item.state == 'held' and not Visibility.is_gone(item) end

function Visibility.is_merged(post) return (post.mergedInto or '') ~= '' end

-- In its section's lists and, if it is public, the site's. A merged duplicate is only in its author's and its domain's.
function Visibility.is_listed(post) return Visibility.is_shown(post) and not Visibility.is_merged(post) end

-- As much of a post or comment as the rule needs, or nil.
function Visibility.read(key)
  local values = call('HMGET', key, 'userId', unpack(Visibility.FIELDS))
  if not values[1] then return Items.sealed(key) end
  local item = {userId = values[1]}
  for i, field in ipairs(Visibility.FIELDS) do item[field] = values[i + 1] or nil end
  return item
end

-- To this user or, without one, to visitors.
function Visibility.thread_is_shown(post_id, user_id)
  local post = Visibility.read(keys.post(post_id))
  return post ~= nil and Visibility.has_shown_thread(post) and Sections.admits(Sections.of(post), user_id)
end

-- The ids of the posts whose comments are on this one's page: its own, then those of its duplicates.
function Visibility.threads_on(post_id)
  local ids = {tostring(post_id)}
  for id in string.gmatch(call('HGET', keys.post(post_id), 'merged') or '', '%d+') do
    if Visibility.has_shown_thread(Visibility.read(keys.post(id))) then ids[#ids + 1] = id end
  end
  return ids
end

return Visibility
