from yolonews.core.store.keyspace import Key

headline = Key("nodes/ppp", "string", "The node that is the home page's headline.")
banners = Key("banners", "list", "Ids of the banners that rotate on the home page.")
banner = Key("banners/<id>", "string", "A banner's Markdown.")
last_banner_id = Key("banners/id", "string", "The last banner id.")
active = Key(
    "posts.active",
    "sorted set",
    "Listed posts by the time of their newest public comment.",
    derived=True,
)
best = Key(
    "posts.best:<period>",
    "sorted set",
    "Listed posts of the last `day`, `week`, `month`, `year`, or of `all` time, by score. Older ones leave daily.",
    derived=True,
)

pins = Key("pins", "hash", "By pinned post, the tag that it is pinned to; none is the front page.")
pin_ends = Key("pins.ends", "sorted set", "Ids of the pinned posts that have an end, by that time.")
saved_posts = Key(
    "user:<id>:saved_posts",
    "sorted set",
    "Posts that an imported member had saved, by time. They are listed with those voted up.",
)
