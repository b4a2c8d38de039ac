from yolonews.core.clock import DAY, HOUR
from yolonews.core.environment import option

RESET_RATE = option("RESET_RATE", "10/hour", "Requests for a password reset from one address.")
MAIL_RATE = option("MAIL_RATE", "12/hour", "Links mailed to one address, or for one account.")
CONFIRMATION_LIFETIME = option(
    "CONFIRMATION_LIFETIME", 3 * DAY, "Seconds the link that confirms an address lasts."
)
RESET_LIFETIME = option("RESET_LIFETIME", HOUR, "Seconds the link that resets a password lasts.")
MAILS_PER_MINUTE = option(
    "MAILS_PER_MINUTE", 600, "Mails that the site sends, evenly spaced; `0` is no limit."
)
