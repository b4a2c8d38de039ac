local Site = require('core/site')

local Letters = {}

local MOST = constant('federation.outgoing.models.MAX_LETTERS')

-- `letter` has the fields of `Letter`. Its words are read when it is sent, so nothing leaves that has been hidden by then.
function Letters.add(letter)
  if Site.federates() then call('XADD', keys.letters(), 'MAXLEN', '~', MOST, '*', 'letter', cjson.encode(letter)) end
end

return Letters
