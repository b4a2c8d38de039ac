from yolonews.core.store.keyspace import Key

host = Key(
    "federation.host:<host>",
    "hash",
    "Its usual `inbox`, its `software`, the `bytes` that it takes here; the last `error` "
    "and `error_time`; `failures` in a row, `failing_since`, `given_up`; since when it is `in_resting` or `out_resting`.",
)
hosts = Key("federation.hosts", "sorted set", "Known hosts, by the last contact; 0 for none.")
host_policies = Key(
    "federation.policies", "hash", "By host, `allow` or `block`. It holds for subdomains too."
)
federation_totals = Key("federation.totals", "hash", "The `bytes` of all hosts.")
waiting_bytes = Key(
    "federation.waiting:<queue>",
    "hash",
    "By host, and for all under `*`, the size of the activities that are in a `lane` or are `parked`.",
)
host_accounts = Key("federation.accounts:<host>", "set", "Ids of the users who are from there.")
host_follows = Key(
    "federation.follows:<host>",
    "sorted set",
    "For each follow from there: the follower's id, and the kind and id of whom they follow.",
    derived=True,
)
