local function log_entry(stream, actor, action, subject, path, reason)
  call('XADD', stream, '*', 'time', NOW, 'actor', actor.username,
    'action', action, 'subject', subject, 'path', path or '', 'reason', reason or '')
end

-- Entries are public: subject and path name the target, and never quote its content.
-- The entry also goes into the history of the user whom it concerns, if any.
local function audit(actor, action, subject, path, reason, user_id)
  log_entry(keys.audit_log(), actor, action, subject, path, reason)
  if user_id then log_entry(keys.user_history(user_id), actor, action, subject, path, reason) end
end
