-- For wrk: sends the requests of a file in order, over and over. Arguments: the file, a limit.
local requests, sent, limit = {}, 0, 0

function init(arguments)
  limit = tonumber(arguments[2])
  for text in io.open(arguments[1], 'rb'):read('*a'):gmatch('%Z+') do requests[#requests + 1] = text end
end

function request()
  sent = sent + 1
  if sent == limit then wrk.thread:stop() end
  return requests[(sent - 1) % #requests + 1]
end

function done(summary)
  local errors = summary.errors
  print(summary.requests, summary.duration, errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
