-- args.once identifies a creating request, so that its retry finds what it made.
local function already_created()
  return args.once and call('GET', keys.idempotency(args.once))
end

local function remember_created(id)
  if args.once then call('SET', keys.idempotency(args.once), id, 'EX', settings.IDEMPOTENCY_LIFETIME) end
end
