local Log = {}

local function append(stream, actor, event, facts, reason)
  return call('XADD', stream, '*', 'time', NOW, 'actor', actor.username,
    'event', event, 'facts', cjson.encode(facts), 'reason', reason or '')
end

-- An entry in a user's history, which only staff read.
function Log.write_privately(user_id, actor, event, text)
  append(keys.user_history(user_id), actor, event, {}, text)
end

-- A public entry, with an event from a `wording.py`. Its facts name the target, and never quote it.
-- It also goes into the history of the user whom it concerns, if any. Gives the entry's id.
function Log.write(actor, event, facts, reason, user_id)
  if user_id then append(keys.user_history(user_id), actor, event, facts, reason) end
  return append(keys.audit_log(), actor, event, facts, reason)
end

return Log
