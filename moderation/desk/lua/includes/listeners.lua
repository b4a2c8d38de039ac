local On = {}

function On.WorkArrived() call('SET', keys.work_arrived(), NOW) end

return On
