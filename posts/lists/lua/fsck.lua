#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local records, members = Fsck.records, Fsck.members

function records.headline()
  local id = call('GET', keys.headline())
  if id and not exists(keys.post(id)) then Fsck.report(keys.headline(), 'names no post', 'DEL', keys.headline()) end
end

function members.banners(id)
  if call('LPOS', keys.banners(), id) and not exists(keys.banner(id)) then
    Fsck.report(keys.banners(), 'holds the lost banner ' .. id, 'LREM', keys.banners(), 0, id)
  end
end

function records.banner(id)
  if not exists(keys.banner(id)) then return end
  if not call('LPOS', keys.banners(), id) then Fsck.report(keys.banners(), 'lacks ' .. id, 'RPUSH', keys.banners(), id) end
  if tonumber(id) > tonumber(call('GET', keys.last_banner_id()) or 0) then Fsck.expect_string(keys.last_banner_id(), id) end
end

local function check_orders(id)
  local post = Posts.read(id)
  for _, order in ipairs(Orders.of(id)) do
    local is_listed = order.has_post and post and post.score and Visibility.is_listed(post)
    Fsck.expect_entry(order.active, id, is_listed and Orders.newest_comment_time(id))
    for period, seconds in pairs(Orders.PERIODS) do
      -- One that has outlived a period may still be in it, until the daily job.
      if not is_listed or math.abs(now - post.publishedTime) < seconds - 1 then
        Fsck.expect_entry(order.best(period), id, is_listed and post.score)
      end
    end
  end
end

local function check_section(key, id, section)
  if call('HGET', keys.post(id), 'section') ~= section then Fsck.expect_entry(key, id, false) end
end

function members.section_active(id, _, section) check_section(keys.section_active(section), id, section) end
function members.section_best(id, _, section, period) check_section(keys.section_best(section, period), id, section) end
function records.post(id) check_orders(id) end
function members.active(id) if not exists(keys.post(id)) then check_orders(id) end end
function members.best(id) if not exists(keys.post(id)) then check_orders(id) end end

return Fsck.run()
