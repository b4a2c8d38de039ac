-- A cache's scores are whole numbers: to add an entry, Redis would parse every fraction before it.
local TICKS_A_SECOND = 10000

local function ticks(time) return string.format('%.0f', time * TICKS_A_SECOND) end
