from yolonews.core.clock import HOUR
from yolonews.core.environment import option

BOARD_SIZE = option("BOARD_SIZE", 100, "Messages that a board keeps.")
MAX_MESSAGE_LENGTH = option("MAX_MESSAGE_LENGTH", 500, "Characters in a board message.")
MAX_EVENT_BOARDS = option("MAX_EVENT_BOARDS", 200, "Event boards, open or closed.")
STREAM_LIFETIME = option("STREAM_LIFETIME", HOUR, "Seconds a stream's address lasts.")
MAX_STREAMS = option("MAX_STREAMS", 10_000, "Open streams on one live process.")
MAX_STREAM_LAG = option(
    "MAX_STREAM_LAG", 256, "Unsent events after which a slow reader is dropped."
)
STREAM_HEARTBEAT = option(
    "STREAM_HEARTBEAT",
    20.0,
    "Seconds between heartbeats, and between checks of each reader's right.",
)
