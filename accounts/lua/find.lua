#!lua flags=no-writes
-- The records of those users who exist. args: names (in lower case)
local records = {}
for _, name in ipairs(args.names) do
  local id = call('GET', keys.user_id_by_name(name))
  records[#records + 1] = id and read_hash(keys.user(id)) or nil
end
return records
