from yolonews.core.store.keyspace import Key

last_notification_id = Key("notifications.last_id", "string", "The last notification's id.")
notifications = Key(
    "user:<id>:notifications",
    "hash",
    "JSON by id: `kind`, `time`, and the ids of what it is about. Nobody's words, but a moderator's `reason`.",
)
inbox = Key(
    "user:<id>:inbox", "sorted set", "Ids of the user's notifications, by time.", derived=True
)
unread = Key(
    "user:<id>:unread",
    "sorted set",
    "Ids of those not yet read, scored by their thread: a post's id, a conversation's with a minus, or 0.",
)
awaiting = Key(
    "notifications.unread:<thread>",
    "set",
    "Ids of the users with an unread notification in that thread.",
    derived=True,
)
paused_notifications = Key(
    "notifications.paused:<id>",
    "set",
    "`<user id> <notification id>` of those that were unread when something in this post's thread was hidden.",
    expires="30 days",
)
