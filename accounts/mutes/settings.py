from yolonews.core.environment import option

MAX_MUTES = option("MAX_MUTES", 500, "Things one user can mute.")
MAX_HIDDEN = option(
    "MAX_HIDDEN", 500, "Posts one user can hide; past it the oldest is shown again."
)
