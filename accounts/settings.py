from yolonews.core.clock import DAY
from yolonews.core.environment import option

SIGN_UP_RATE = option("SIGN_UP_RATE", "10/hour", "Sign-ups from one address.")
SIGN_IN_RATE = option(
    "SIGN_IN_RATE", "10/10 minutes", "Wrong passwords for one name from one address."
)
SIGN_IN_ADDRESS_RATE = option("SIGN_IN_ADDRESS_RATE", "50/10 minutes", "Sign-ins from one address.")
SIGN_IN_NAME_RATE = option(
    "SIGN_IN_NAME_RATE", "100/hour", "Wrong passwords for one name from anywhere."
)
SETUP_LINK_LIFETIME = option(
    "SETUP_LINK_LIFETIME", DAY, "Seconds the link to create the first admin lasts."
)
MIN_USERNAME_LENGTH = option("MIN_USERNAME_LENGTH", 2, "Characters in a username, at least.")
MAX_USERNAME_LENGTH = option("MAX_USERNAME_LENGTH", 32, "Characters in a username.")
RENAME_INTERVAL = option(
    "RENAME_INTERVAL", 180 * DAY, "Seconds before a member can rename themselves again."
)
MIN_PASSWORD_LENGTH = option("MIN_PASSWORD_LENGTH", 8, "Characters in a password, at least.")
MAX_PASSWORD_LENGTH = option("MAX_PASSWORD_LENGTH", 1024, "Characters in a password.")
MAX_ABOUT_LENGTH = option("MAX_ABOUT_LENGTH", 5000, "Characters in a profile's about text.")
EXPORT_RATE = option("EXPORT_RATE", "5/hour", "Exports by one member.")
