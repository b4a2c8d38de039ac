from yolonews.core.environment import option

MAX_BANNERS = option("MAX_BANNERS", 20, "Banners that rotate on the home page.")
MAX_BANNER_LENGTH = option("MAX_BANNER_LENGTH", 1000, "Characters in a banner.")
MAX_LOGO_SIZE = option("MAX_LOGO_SIZE", 256 * 1024, "Bytes in the logo.")
