local Idempotency = {}

-- args.once identifies a creating request, so that its retry finds what it made.
function Idempotency.earlier_result()
  return args.once and call('GET', keys.idempotency(args.once))
end

function Idempotency.remember(id)
  if args.once then call('SET', keys.idempotency(args.once), id, 'EX', settings.IDEMPOTENCY_LIFETIME) end
end

return Idempotency
