from yolonews.core.clock import DAY
from yolonews.core.environment import option

PROBATION_TIME = option(
    "PROBATION_TIME", 3 * DAY, "Seconds after joining until a newcomer can be established."
)
PROBATION_KARMA = option("PROBATION_KARMA", 3, "Votes from established members that it also takes.")
PROBATION_MENTIONS = option(
    "PROBATION_MENTIONS", 2, "People whom one text can mention, on probation."
)
BOT_SUBMIT_INTERVAL = option("BOT_SUBMIT_INTERVAL", 60, "Seconds between a bot's posts.")
NETWORK_LIFETIME = option(
    "NETWORK_LIFETIME", 30 * DAY, "Seconds that the keyed hash of a new account's network is kept."
)
PROOF_OF_WORK_SIZE = option(
    "PROOF_OF_WORK_SIZE", 100_000, "The most hashes that signing up takes, where that is on."
)
