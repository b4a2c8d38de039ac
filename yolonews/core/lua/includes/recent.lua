-- Keeps a list of the 100 things that changed last.
local function note_change(key, id)
  if not args.quiet and call('ZADD', key, NOW, id) == 1 then call('ZREMRANGEBYRANK', key, 0, -101) end
end
