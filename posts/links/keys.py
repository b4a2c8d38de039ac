from yolonews.core.store.keyspace import Key

last_link_id = Key("links/id", "string", "The last id given to an article's link.")
link_url = Key(
    "links/<id>/url", "string", "The link's target, while its article has it.", derived=True
)
link_hits = Key("links/<id>/hits", "string", "Number of clicks.")
link_article = Key("links/<id>/news", "string", "The article that it belongs to.", derived=True)
languages = Key("lang", "list", "Two-letter codes that a link can carry.")
language_name = Key("lang/<xx>", "string", "The language's name.")
