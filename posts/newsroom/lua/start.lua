#!lua
-- Starts a draft. args: actor, revision, diary?, once?. Gives the id. Refuses: blocked, already_converted.
--include core/audit
--include core/idempotency
--include accounts/actor
--include accounts/standing/checks
--include posts/lifecycle
--include posts/newsroom/revisions

local actor = acting_user()
local earlier = already_created()
if earlier then return earlier end
refuse_if_blocked(actor)
local diary = args.diary and post_of_kind(args.diary, 'diary', 'diary')
if diary and exists(keys.converted_to(diary.id)) then
  conflict('already_converted', 'This diary has been made into an article already.')
end

local author = diary and existing_user(diary.userId) or actor
local post = create_post(author, 'news', 'draft', {stateTime = NOW})
change_post(post, record_revision(post, author))
list_post(post)
if diary then call('MSET', keys.converted_from(post.id), diary.id, keys.converted_to(diary.id), post.id) end
if actor.id ~= author.id then audit(actor, 'made a draft of', 'post ' .. diary.id, '/posts/' .. diary.id) end
remember_created(post.id)
return post.id
