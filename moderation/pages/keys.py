from yolonews.core.store.keyspace import Key

page_texts = Key(
    "page:<slug>", "hash", "By language, or `general`, JSON: `title`, `text`, `version`, `time`."
)
page_history = Key(
    "page:<slug>:history",
    "list",
    "The same of every version, with its `language` and `user_id`, oldest first. It outlasts its page.",
)
