from yolonews.core.store.keyspace import Key

last_schedule_id = Key("schedules.last_id", "string", "The last id given to a recurring post.")
schedules = Key(
    "schedules",
    "hash",
    "By id, JSON: `user_id`, `title`, `text`, `tags`, `language`, `section_id`, `repeat`, `start`, `pinned`, "
    "how many it has `made`, and the `last_post_id`.",
)
