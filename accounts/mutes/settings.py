from yolonews.core.environment import option

MAX_MUTES = option("MAX_MUTES", 500, "Things one user can mute.")
