#!lua flags=allow-oom
-- The days of each period come from `checks.py`.
local Fsck = require('core/fsck')
local Latest = require('posts/comments/latest')
local Items = require('posts/items')

local records, members = Fsck.records, Fsck.members

local KINDS = {'link', 'diary', 'news', 'poll'}

local function counted(measure, day) return tonumber(call('HGET', keys.daily_counts(measure), day) or 0) end
local function pending(measure, day) return tonumber(call('HGET', keys.pending_counts(), day .. ' ' .. measure) or 0) end
local function listed(key, day) return call('ZCOUNT', key, day * 86400, '(' .. (day + 1) * 86400) end

local function comments_between(kind, first, last)
  local total = 0
  for day = tonumber(first), tonumber(last) do total = total + counted('comments/' .. kind, day) end
  return total
end

function records.yearly_comments(year, kind, first, last) Fsck.expect_string(keys.yearly_comments(year, kind), comments_between(kind, first, last)) end
function records.monthly_comments(month, kind, first, last) Fsck.expect_string(keys.monthly_comments(month, kind), comments_between(kind, first, last)) end

function records.weekday_comments(weekday)
  local total = 0
  for _, kind in ipairs(KINDS) do
    for day, count in pairs(read_hash(keys.daily_counts('comments/' .. kind)) or {}) do
      if (day + 3) % 7 == tonumber(weekday) then total = total + count end -- day 0 was a Thursday
    end
  end
  Fsck.expect_string(keys.weekday_comments(weekday), total)
end

local function check_posts_of(day)
  local wanted = listed(keys.latest(), day) - pending('posts', day)
  if counted('posts', day) ~= wanted then Fsck.expect_field(keys.daily_counts('posts'), day, wanted) end
end

-- This finds a day that is missing altogether.
function members.latest(id)
  local published = call('HGET', keys.post(id), 'publishedTime')
  if published then check_posts_of(math.floor(published / 86400)) end
end

local function check_comments_of(day)
  local total, standing = 0, {}
  for _, kind in ipairs(KINDS) do total = total + counted('comments/' .. kind, day) + pending('comments/' .. kind, day) end
  local hours = Latest.keys_of(day)
  for _, key in ipairs(hours) do total = total - call('ZCARD', key) end
  if total == 0 then return end

  for _, key in ipairs(hours) do
    for _, id in ipairs(call('ZRANGE', key, 0, -1)) do
      local kind = call('HGET', keys.post(Items.get(keys.comment(id), 'postId') or 0), 'firstKind') or ''
      standing[kind] = (standing[kind] or 0) + 1
    end
  end
  for _, kind in ipairs(KINDS) do
    local measure = 'comments/' .. kind
    local wanted = (standing[kind] or 0) - pending(measure, day)
    if counted(measure, day) ~= wanted then Fsck.expect_field(keys.daily_counts(measure), day, wanted) end
  end
end

-- Each day is checked once, at its first hour.
function members.comment_hours(hour)
  local day = math.floor(hour / 24)
  if Latest.keys_of(day)[1] == keys.latest_comments(hour) then check_comments_of(day) end
end

function members.daily_counts(day, _, measure, year, month, weekday)
  local kind = string.match(measure, '^comments/(.+)')
  if measure == 'posts' then
    check_posts_of(day)
  elseif kind then
    check_comments_of(day)
    -- A lost total is made again as 0, which the next pass corrects.
    for _, key in ipairs({keys.yearly_comments(year, kind), keys.monthly_comments(month, kind), keys.weekday_comments(weekday)}) do
      if not exists(key) then Fsck.expect_string(key, 0) end
    end
    if tonumber(year) < tonumber(call('GET', keys.first_year()) or math.huge) then Fsck.expect_string(keys.first_year(), year) end
  end
end

return Fsck.run()
