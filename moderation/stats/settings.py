from yolonews.core.clock import MINUTE
from yolonews.core.environment import option

STATS_INTERVAL = option("STATS_INTERVAL", 5 * MINUTE, "Seconds between roll-ups of the statistics.")
