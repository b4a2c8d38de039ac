from yolonews.core.clock import DAY
from yolonews.core.environment import option

DASHBOARD_LIFETIME = option(
    "DASHBOARD_LIFETIME", 7 * DAY, "Seconds a dashboard lasts after its latest answer."
)
MAX_DASHBOARD = option(
    "MAX_DASHBOARD", 1000, "Threads on one dashboard; past it the oldest leaves."
)
