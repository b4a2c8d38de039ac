from yolonews.core.environment import option

STARTING_KARMA = option("STARTING_KARMA", 1, "Karma of a new account.")
VISIT_KARMA = option("VISIT_KARMA", 1, "Karma for each later day (UTC) with a visit.")
