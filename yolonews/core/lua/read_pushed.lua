#!lua flags=no-writes
-- The last pushed id, and the logged events after args.after.
local events = {}
for i, entry in ipairs(call('XRANGE', keys.push_log(), args.after + 1, '+')) do
  events[i] = {tonumber(string.match(entry[1], '%d+')), entry[2][2], entry[2][4], entry[2][6]}
end
return {last_id = tonumber(call('GET', keys.push_id()) or 0), events = events}
