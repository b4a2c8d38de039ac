from yolonews.core.environment import option

SEARCH_LANGUAGE = option(
    "SEARCH_LANGUAGE",
    "",
    "The Snowball stemmer, such as `french`, for posts in the site's default language. Unset: that language's own.",
)
MAX_QUERY_LENGTH = option("MAX_QUERY_LENGTH", 400, "Characters in a search.")
SEARCH_RESULTS = option(
    "SEARCH_RESULTS", 500, "Matches that are taken from the index at once. It ranks them all."
)
SEARCH_DEPTH = option("SEARCH_DEPTH", 20_000, "The pages of a search end after this many matches.")
SEARCH_BACKLOG = option(
    "SEARCH_BACKLOG",
    100_000,
    "A web host that has missed more changes than this builds its search index anew.",
)
SEARCH_RATE = option(
    "SEARCH_RATE", "60/minute", "Searches by one member, or one visitor's address."
)
