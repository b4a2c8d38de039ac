from yolonews.core.clock import DAY
from yolonews.core.environment import option

PUBLICATION_KARMA = option("PUBLICATION_KARMA", 50, "Karma for the author of a published article.")
ACCEPT_DIVISOR = option(
    "ACCEPT_DIVISOR", 7, "Moderators may accept when for minus against exceeds staff over this."
)
REFUSE_DIVISOR = option(
    "REFUSE_DIVISOR", 6, "Moderators may refuse when against minus for exceeds staff over this."
)
REVIEW_COUNT_LIFETIME = option(
    "REVIEW_COUNT_LIFETIME", 31 * DAY, "Seconds a day's count of review votes is kept."
)
