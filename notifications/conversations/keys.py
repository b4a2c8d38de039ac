from yolonews.core.store.keyspace import Key

last_private_id = Key(
    "conversations.last_id", "string", "The last id of a conversation or a private message."
)
conversation = Key(
    "conversation:<id>",
    "hash",
    "`id`, `starter`, "
    "`subject`, `members` (ids), `lastTime`; if imported, maybe `hiddenFrom` (a member who had deleted it). "
    "One with staff has one member and `withStaff`, and may "
    "have `item` (such as `post 7`), `awaitsStaff` and `closed`.",
)
conversation_messages = Key(
    "conversation:<id>:messages", "sorted set", "Ids of its messages, by id.", derived=True
)
private_message = Key(
    "private_message:<id>",
    "hash",
    "`id`, "
    "`conversationId`, `userId`, `text`, `mentions`, `createdTime`; maybe `asStaff`, `deleted`, `removed`, `hiddenFrom`; "
    "and for a moderator's action, `event` and `reason`.",
)
user_conversations = Key(
    "user:<id>:conversations", "sorted set", "Their ids, by latest message.", derived=True
)
left_conversations = Key(
    "user:<id>:left_conversations",
    "sorted set",
    "Imported ones that have their words, though they are no member. For an erasure.",
)
user_cases = Key(
    "user:<id>:cases",
    "hash",
    "By item, or `sanction`, the id of the conversation with staff about it.",
)
staff_conversations = Key(
    "conversations.staff:<state>",
    "sorted set",
    "Ids of those with staff that are `open`, `waiting` for an answer, or `closed`, by latest message.",
    derived=True,
)
