from yolonews.core.store.keyspace import Key

reports = Key(
    "reports:<kind>:<id>",
    "hash",
    "By reporter's id, JSON: `reporter`, `reason`, `time`.",
)
evidence = Key(
    "reports.evidence:<kind>:<id>",
    "list",
    "JSON, oldest first: each version of the target that was reported, up to 10. It goes when they are closed.",
)
open_cases = Key(
    "reports.open",
    "sorted set",
    "`<kind> <id>` of each reported target, by its first report.",
    derived=True,
)
