from yolonews.core.environment import option

UPLOAD_QUOTA = option(
    "UPLOAD_QUOTA",
    25 * 1024**2,
    "Bytes of pictures that one member can keep; `0` turns uploads off.",
)
UPLOAD_SIDE = option(
    "UPLOAD_SIDE",
    1600,
    "Pixels on a picture's longer side; a larger one is scaled down, but to no less than half of this across.",
)
UPLOAD_RATE = option("UPLOAD_RATE", "60/hour", "Uploads by one member.")
