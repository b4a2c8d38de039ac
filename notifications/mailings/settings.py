from django.core.exceptions import ImproperlyConfigured

from yolonews.core.environment import option

MAIL_DELAY = option(
    "MAIL_DELAY", 300, "Seconds that a notification waits, in case it is read, before it is mailed."
)
REPLY_ADDRESS = option(
    "REPLY_ADDRESS", "", "Such as `reply@news.example.org`. Mail can be answered only if it is set."
)
if REPLY_ADDRESS and (REPLY_ADDRESS.count("@") != 1 or not set(REPLY_ADDRESS).isdisjoint("+<> ")):
    raise ImproperlyConfigured("YOLONEWS_REPLY_ADDRESS must look like reply@news.example.org.")
DIGEST_SIZE = option("DIGEST_SIZE", 10, "Posts in a digest.")
