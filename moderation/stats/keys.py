from yolonews.core.store.keyspace import Key

daily_counts = Key(
    "stats/daily/<measure>",
    "hash",
    "By day number: `posts`, `sign_ups`, `votes` or `comments/<kind>`.",
)
yearly_comments = Key(
    "stats/comments/year/<YYYY>/<kind>",
    "string",
    "Standing comments of that year on posts of that kind.",
    derived=True,
)
monthly_comments = Key(
    "stats/comments/month/<YYYYMM>/<kind>", "string", "The same by month.", derived=True
)
weekday_comments = Key(
    "stats/comments/wday/<0-6>",
    "string",
    "The same by day of the week, Monday being 0.",
    derived=True,
)
first_year = Key("stats/first_year", "string", "The year of the oldest comment.", derived=True)
