from yolonews.core.environment import option

MAX_SECTIONS = option("MAX_SECTIONS", 1000, "Sections on the site.")
