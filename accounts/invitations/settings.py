from yolonews.core.clock import DAY
from yolonews.core.environment import option

INVITATION_RATE = option("INVITATION_RATE", "10/day", "Invitations by one member.")
INVITATION_LIFETIME = option("INVITATION_LIFETIME", 14 * DAY, "Seconds an invitation lasts.")
