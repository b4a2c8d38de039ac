#!lua
-- A moderator's vote on an article. args: actor, id, value, day_of_year. Refuses: not_a_candidate, own_article.
local Users = require('accounts/actor')
local Boards = require('boards/append')
local Locks = require('posts/newsroom/locks')
local Candidates = require('moderation/review/candidate')

local login, post = Users.acting().username, Candidates.get(args.id)
if post.userId == tostring(args.actor) then refuse('own_article') end

local sides = {[1] = keys.votes_for(post.id), [-1] = keys.votes_against(post.id)}
-- They may have a new name, which the worker has yet to bring here.
for _, key in ipairs({sides[1], sides[-1], keys.reviewers(post.id)}) do
  for _, name in ipairs(call('SMEMBERS', key)) do
    local owner = call('GET', keys.user_id_by_name(string.lower(name))) or call('HGET', keys.former_names(), string.lower(name))
    if owner == tostring(args.actor) and call('SREM', key, name) == 1 then call('SADD', key, login) end
  end
end
call('SREM', sides[-args.value], login)
if call('SADD', sides[args.value], login) == 0 then return end
if call('SADD', keys.reviewers(post.id), login) == 1 then
  call('INCR', keys.review_count(login))
  call('INCR', keys.daily_review_count(login, args.day_of_year))
  call('EXPIRE', keys.daily_review_count(login, args.day_of_year), settings.REVIEW_COUNT_LIFETIME, 'NX')
end
Boards.append_notice('news/' .. post.id, args.value == 1 and 'voted_for' or 'voted_against', {actor = login})
Locks.announce(post.id, 'vote')
