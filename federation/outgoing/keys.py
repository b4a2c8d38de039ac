from yolonews.core.store.keyspace import Key

letters = Key(
    "federation.letters",
    "stream",
    "What other servers are to be told, in order: as `letter`, JSON with ids and no words. Kept while a lane needs it.",
)
dispatched_letter = Key(
    "federation.letters.dispatched",
    "string",
    "The id of the last letter that is in the hosts' lanes.",
)
