from yolonews.core.clock import DAY
from yolonews.core.environment import option

REPEATS_ALLOWED = option(
    "REPEATS_ALLOWED", 3, "Threads that can have the same text or link before the next is held."
)
REPEAT_WINDOW = option("REPEAT_WINDOW", DAY, "Seconds for which those are counted.")
REPEAT_KARMA = option("REPEAT_KARMA", 30, "With this karma, a member's repeats are not held.")
