local Recent = {}

-- Keeps a list of the 100 things that changed last.
function Recent.add(key, id)
  if call('ZADD', key, NOW, id) == 1 then call('ZREMRANGEBYRANK', key, 0, -101) end
end

return Recent
