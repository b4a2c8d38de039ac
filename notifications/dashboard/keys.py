from yolonews.core.store.keyspace import Key

dashboard = Key(
    "dashboard/<id>",
    "set",
    "Ids of the posts with answers that the user hasn't read.",
    expires="DASHBOARD_LIFETIME",
)
