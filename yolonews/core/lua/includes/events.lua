local Events = {}

function Events.emit(name, payload)
  call('XADD', keys.events(), '*', 'name', name, 'payload', cjson.encode(payload))
end

return Events
