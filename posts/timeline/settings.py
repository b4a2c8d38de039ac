from yolonews.core.clock import DAY
from yolonews.core.environment import option

TIMELINE_SIZE = option("TIMELINE_SIZE", 100, "Posts in a reader's cached timeline.")
TIMELINE_LIFETIME = option("TIMELINE_LIFETIME", 7 * DAY, "Seconds an unread timeline stays cached.")
