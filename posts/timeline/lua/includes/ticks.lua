local Ticks = {}

-- A timeline's scores are whole numbers. Redis stores fractions as text, and parses them all on each insert.
Ticks.A_SECOND = constant('posts.timeline.models.TICKS_A_SECOND')

function Ticks.of(time) return string.format('%.0f', time * Ticks.A_SECOND) end

return Ticks
