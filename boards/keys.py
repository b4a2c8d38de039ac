from yolonews.core.store.keyspace import Key

last_message_id = Key("boards/id", "string", "The last message id.")
board = Key(
    "boards/chans/<channel>", "list", "Ids of the newest `BOARD_SIZE` messages, newest first."
)
message = Key(
    "boards/msg/<id>",
    "hash",
    "`id`, `channel`, `msg`, `mentions`, `user`, `userId`, `url`, `ua`, `date`, `nth` (in its second), "
    "`bml` (if not in Markdown), `removed`, `removedBy`, `pushId`. "
    "A notice has an empty `user` and `msg`, and its name and JSON in `notice` and `facts`. Goes when it leaves its list.",
)
event_boards = Key("boards/events", "hash", "By name, `open` or `closed`.")
