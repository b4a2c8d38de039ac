#!lua
-- Publishes or schedules a link or a diary. args: actor, fields, writing, screen?, once?. Gives the id.
-- Refuses: duplicate_url, held_link, removed_link, submitted_recently.
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Holding = require('posts/holding/holding')
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Scheduling = require('posts/scheduling')
local Sections = require('posts/sections/record')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return earlier end

if author.silenced and author.silenced == author.blockEnds then Restrictions.refuse_if_blocked(author) end
local is_vetted = args.screen and args.screen.is_vetted
Sections.refuse_unless_writable(Sections.of(args.fields), author, not is_vetted)
if args.fields.publishAt then Scheduling.refuse_unless_free(author, args.fields.publishAt) end
if not is_vetted then Listing.refuse_duplicate(args.fields.canonical) end
Listing.refuse_removed_link(args.fields.canonical)
Holding.refuse_unless_allowed(author, args.writing)
local interval = author.bot and math.min(settings.BOT_SUBMIT_INTERVAL, settings.SUBMIT_INTERVAL) or settings.SUBMIT_INTERVAL
if Users.is_staff(author) or is_vetted then interval = 0 end
local wait = interval > 0 and call('PTTL', keys.submitted_recently(author.id)) or 0
if wait > 0 then refuse('submitted_recently', {retry_after = math.ceil(wait / 1000)}) end

args.fields.text, args.fields.mentions = args.writing.text, args.writing.mentions
local fields = args.fields
fields.id = tostring(call('INCR', keys.last_item_id()))
fields.heldFor = Holding.cause(author, args.screen, fields.id, true)
local post = Posts.create(author, fields.url == '' and 'diary' or 'link', fields.heldFor and 'held' or fields.publishAt and 'scheduled' or 'published', fields)
Lifecycle.add(post)
Images.register_all(args.writing, '/posts/' .. post.id)
Idempotency.remember(post.id)
if interval > 0 then
  call('SET', keys.submitted_recently(author.id), 1, 'EX', interval)
end
return post.id
