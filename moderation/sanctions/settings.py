from yolonews.core.environment import option

MAX_SANCTION_DAYS = option(
    "MAX_SANCTION_DAYS", 3650, "Days of a block, plonk or ban that has an end."
)
MAX_NOTE_LENGTH = option("MAX_NOTE_LENGTH", 5000, "Characters in staff's note about a user.")
