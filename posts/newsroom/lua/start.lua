#!lua
-- Starts a draft. args: actor, revision, diary?, once?. Gives the id. Refuses: blocked, already_converted.
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Lifecycle = require('posts/lifecycle')
local Revisions = require('posts/newsroom/revisions')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local actor = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return earlier end
Site.refuse_unless_writable('newsroom')
Restrictions.refuse_if_blocked(actor)
Trust.refuse_until_approved(actor)
local diary = args.diary and Posts.published(args.diary)
if diary and (diary.kind ~= 'diary' or Visibility.is_gone(diary)) then refuse('not_a_diary') end
if diary and not Sections.admits(Sections.of(diary)) then refuse('not_public') end
local former_draft = diary and call('GET', keys.converted_to(diary.id))
if former_draft then
  if call('HGET', keys.post(former_draft), 'state') ~= 'discarded' then refuse('already_converted') end
  call('DEL', keys.converted_from(former_draft))
end

local author = diary and Users.get(diary.userId) or actor
local post = Posts.create(author, 'news', 'draft', {stateTime = NOW, language = args.language, section = Sections.of(diary)})
Posts.write(post, Revisions.store_and_credit(post, args.revision, author))
Lifecycle.add(post)
if diary then call('MSET', keys.converted_from(post.id), diary.id, keys.converted_to(diary.id), post.id) end
if actor.id ~= author.id then Log.write(actor, 'converted_diary', {id = diary.id}) end
Idempotency.remember(post.id)
return post.id
