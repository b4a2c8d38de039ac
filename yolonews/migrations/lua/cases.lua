#!lua flags=allow-oom
-- Gives each open case its evidence, in today's shape. args: cases
local Shapes = require('migrations/shapes')
local Evidence = require('moderation/reports/evidence')
local Targets = require('moderation/targets')

for _, case in ipairs(args.cases) do
  local kind, id = string.match(case, '(%a+) (%d+)')
  local key, present = keys.evidence(kind, id), Targets.read(kind, id)
  if not exists(key) then -- format 2 kept only a board's message, in each report
    local kept = cjson.decode(call('HVALS', keys.reports(kind, id))[1]).message or present
    call('RPUSH', key, cjson.encode(Evidence.snapshot(kind, kept)))
  end
  for i, stored in ipairs(kind == 'post' and call('LRANGE', key, 0, -1) or {}) do
    local version = cjson.decode(stored)
    version.language = (version.language or '') ~= '' and version.language or present.language
    version.title = Shapes.plain(version.title)
    call('LSET', key, i - 1, cjson.encode(version))
  end
  if kind == 'comment' and present then call('HSET', keys.comment(id), 'reported', 1) end
end
