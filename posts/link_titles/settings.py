from yolonews.core.environment import option

TITLE_TIMEOUT = option("TITLE_TIMEOUT", 4.0, "Seconds the fetch of a page's title may take.")
TITLE_RATE = option("TITLE_RATE", "20/minute", "Titles fetched for one member.")
