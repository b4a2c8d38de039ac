from yolonews.core.store.keyspace import Key

poll_answers = Key("poll.answers:<id>", "list", "The ids of a poll's answers, in order.")
answer = Key(
    "answer:<id>",
    "hash",
    "`id`, `postId`, `text`, `votes`, `baseVotes` (those of visitors, and imported ones).",
)
answer_voters = Key("answer.voters:<id>", "set", "Ids of the members who chose it.")
answered_address = Key(
    "polls/<id>/<ip>", "string", "`1`: this address has answered.", expires="POLL_ADDRESS_INTERVAL"
)
current_poll = Key("polls.current", "string", "Id of the poll that takes answers.")
