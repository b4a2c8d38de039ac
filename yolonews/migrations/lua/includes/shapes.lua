local Shapes = {}

-- Without U+202A to U+202E and U+2066 to U+2069, which can make a title read as something else.
function Shapes.plain(title) return (title:gsub('\226\128[\170-\174]', ''):gsub('\226\129[\166-\169]', '')) end

return Shapes
