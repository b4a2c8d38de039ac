from yolonews.core.clock import HOUR
from yolonews.core.environment import option

MAX_IMAGE_SIZE = option("MAX_IMAGE_SIZE", 5 * 1024 * 1024, "Bytes in a fetched image.")
IMAGE_CACHE_SIZE = option(
    "IMAGE_CACHE_SIZE", 1024**3, "Bytes of cached images; past it the least recently seen go."
)
IMAGE_FRESHNESS = option("IMAGE_FRESHNESS", HOUR, "Seconds before a cached image is revalidated.")
IMAGE_RETRY_AFTER = option("IMAGE_RETRY_AFTER", HOUR, "Seconds a failed fetch is remembered.")
IMAGE_TIMEOUT = option("IMAGE_TIMEOUT", 10.0, "Seconds an image's fetch may take.")
IMAGE_RETRY_RATE = option(
    "IMAGE_RETRY_RATE", "20/hour", "Failed images that one member can ask for again."
)
