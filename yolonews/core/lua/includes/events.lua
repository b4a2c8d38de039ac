-- An event is how an app tells those above it, which it can't require, of what has happened.
local Events = {}

-- Calls the function of that name in each feature's `lua/includes/listeners.lua`, as a part of this write.
function Events.tell_listeners(name, details)
  for _, include in ipairs(listeners[name] or {}) do require(include)[name](details) end
end

-- Also appends the payload, if there is one, to the stream for workers. Only listeners get the `details`.
function Events.emit(name, payload, details)
  if payload then call('XADD', keys.events(), '*', 'name', name, 'payload', cjson.encode(payload)) end
  Events.tell_listeners(name, details or payload)
end

return Events
