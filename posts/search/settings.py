from yolonews.core.environment import option

SEARCH_LANGUAGE = option(
    "SEARCH_LANGUAGE",
    "english",
    "The Snowball stemmer for search. Run `reindex` after changing it.",
)
MAX_QUERY_LENGTH = option("MAX_QUERY_LENGTH", 400, "Characters in a search.")
SEARCH_RESULTS = option(
    "SEARCH_RESULTS", 500, "A search ranks about this many of the newest matches."
)
SEARCH_DEPTH = option(
    "SEARCH_DEPTH",
    20_000,
    "A search looks at this many of the newest posts that have its rarest word.",
)
