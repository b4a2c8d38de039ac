-- The log that each web host's search index follows. An entry says `what` changed:
--   item: a post or comment      thread: a post, in a way that its comments share
--   erased: an item, whose words must leave the disk
--   everything: all is to be read again      start: nothing; an index needs an entry to count from
local Changes = {}

function Changes.note(what, id)
  return call('XADD', keys.search_changes(), 'MAXLEN', '~', settings.SEARCH_BACKLOG, '*', 'what', what, 'id', id)
end

return Changes
