from yolonews.core.environment import option

MAX_INBOX = option("MAX_INBOX", 200, "Notifications that a member keeps; past it the oldest goes.")
