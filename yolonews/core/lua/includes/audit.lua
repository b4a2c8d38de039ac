-- Entries are public: subject and path name the target, and never quote its content.
local function audit(actor, action, subject, path, reason)
  return call('XADD', keys.audit_log(), '*', 'time', NOW, 'actor', actor.username,
    'action', action, 'subject', subject, 'path', path or '', 'reason', reason or '')
end
