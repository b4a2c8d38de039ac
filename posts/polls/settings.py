from yolonews.core.clock import DAY
from yolonews.core.environment import option

MIN_POLL_ANSWERS = option("MIN_POLL_ANSWERS", 2, "Answers of a poll, at least.")
MAX_POLL_ANSWERS = option("MAX_POLL_ANSWERS", 20, "Answers of a poll.")
POLL_ADDRESS_INTERVAL = option(
    "POLL_ADDRESS_INTERVAL", DAY, "Seconds before a visitor's address may answer again."
)
