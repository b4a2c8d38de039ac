#!lua
-- An author's edit. args: actor, as_staff, id, fields, writing?, screen?. Refuses: deleted, thread_locked, corrected_<field>, duplicate_url, removed_link.
local Images = require('core/images')
local Users = require('accounts/actor')
local Corrections = require('posts/corrections')
local Holding = require('posts/holding/holding')
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Scheduling = require('posts/scheduling')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local author, post, changes = Users.acting(), Posts.published(args.id, true), args.fields
if Visibility.is_gone(post) then refuse('deleted') end
if (Visibility.is_merged(post) and Posts.read(post.mergedInto) or post).locked == '1' then refuse('thread_locked') end
Sections.refuse_unless_writable(Sections.of(post), author)
if changes.publishAt and post.publishedTime then refuse('already_published') end
if changes.publishAt then Scheduling.refuse_unless_free(author, changes.publishAt, post.id) end
local undoes_correction = false
for _, field in ipairs(Corrections.changed_fields(post, changes)) do
  if not args.as_staff then Corrections.refuse_if_corrected(post, field) end
  undoes_correction = undoes_correction or Corrections.was_corrected(post, field)
end
Listing.check_new_link(post, changes)
Holding.refuse_unless_allowed(author, args.writing)

local cause = Holding.cause_of_edit(post, author, args.screen)
if cause then changes.state, changes.heldFor = 'held', cause end
if undoes_correction then SectionLog.write(Sections.of(post), author, 'edited_post', {id = post.id}) end
if args.writing then
  Images.register_all(args.writing, '/posts/' .. post.id)
  changes.text, changes.mentions = args.writing.text, args.writing.mentions
end
changes.editedTime = post.state ~= 'scheduled' and NOW or nil
Lifecycle.change(post, changes)
