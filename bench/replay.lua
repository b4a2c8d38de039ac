-- For wrk: sends the requests of a file in order, over and over.
local requests, position = {}, 0

function init(arguments)
  for text in io.open(arguments[1], 'rb'):read('*a'):gmatch('%Z+') do requests[#requests + 1] = text end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary)
  local errors = summary.errors
  print(summary.requests, summary.duration, errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
