#!lua flags=allow-oom
-- Puts letters into some hosts' lanes. args: after (the last letter that was dispatched), entries {letter, is_vote, is_edit, inbox, forms}, upto?
-- Tells whether it was this worker's turn.
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')

local READS_GROUPS = constant('federation.outgoing.models.READS_GROUPS')
local MOST = constant('federation.outgoing.models.MAX_WAITING')

if (call('GET', keys.dispatched_letter()) or '0-0') ~= args.after then return false end
for _, entry in ipairs(args.entries) do
  local host = Hosts.of_address(entry.inbox)
  local usual, software, given_up = unpack(call('HMGET', keys.host(host), 'inbox', 'software', 'given_up'))
  if not given_up and Hosts.is_allowed(host) then
    if not usual then
      call('HSET', keys.host(host), 'inbox', entry.inbox)
      Hosts.note(host)
    end
    local inbox = usual and usual ~= entry.inbox and ' ' .. entry.inbox or ''
    -- When a lane is filling up, its room is for words.
    if call('LLEN', keys.lane('out', host)) >= (entry.is_vote and MOST / 5 or MOST) then
      Hosts.note_error(host, constant('federation.outgoing.models.TOO_MANY_WAIT'))
    else
      -- NodeBB takes an announced edit's words from its cache, which is up to five minutes old.
      local reads_groups = READS_GROUPS[software or ''] and not (entry.is_edit and software == 'nodebb')
      for _, form in ipairs(entry.forms) do
        local is_needless = reads_groups and (form == 'copy' or form == 'boost')
        if not is_needless then Lanes.push('out', host, entry.letter .. ' ' .. form .. inbox) end
      end
    end
  end
end
if args.upto then call('SET', keys.dispatched_letter(), args.upto) end
return true
