-- A notice begins with who acted, and two kinds end with another member. Elsewhere the name is just a word.
local function renamed_notice(text)
  local function renamed(before, name) return name == args.former_name and before .. args.name or nil end
  for _, place in ipairs({'', '%S+ invited ', '%S+ broke a lock of '}) do
    text = string.gsub(text, '^(' .. place .. ')([%w_-]+)', renamed)
  end
  return text
end
