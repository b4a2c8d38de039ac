#!lua flags=no-writes
-- Open cases, oldest first. args: start, count
--include moderation/targets

local REPORTS_SHOWN = 20
local cases = {}
for i, case in ipairs(call('ZRANGE', keys.open_cases(), args.start, args.start + args.count - 1)) do
  local kind, id = string.match(case, '(%a+) (%d+)')
  local sample, reports = call('HRANDFIELD', keys.reports(kind, id), REPORTS_SHOWN, 'WITHVALUES'), {}
  for n = 2, #sample, 2 do reports[n / 2] = cjson.decode(sample[n]) end
  local record = read_target(kind, id)
  cases[i] = {kind = kind, record = record or reports[1].message, lapsed = not record, reports = reports,
    count = call('HLEN', keys.reports(kind, id))}
end
return {cases = cases, total = call('ZCARD', keys.open_cases())}
