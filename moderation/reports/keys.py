from yolonews.core.keyspace import Key

reports = Key(
    "reports:<kind>:<id>",
    "hash",
    "By reporter's id, JSON: `reporter`, `reason`, `time`, and a board message as it was.",
)
open_cases = Key(
    "reports.open",
    "sorted set",
    "`<kind> <id>` of each reported target, by its first report.",
    derived=True,
)
