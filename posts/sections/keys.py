from yolonews.core.store.keyspace import Key

last_section_id = Key("sections.last_id", "string", "The last section id given out.")
section = Key(
    "section:<id>",
    "hash",
    "`id`, `name`, `icon`, `title` and `description` (also as `title:<language>`), `visibility`, `listed`, `on_front`, "
    "`moderators_only`, `archived`, `from_tag`, `local` (it is not federated), `remote_votes` (they count). "
    "If it mirrors a remote community: `mirror_of` as it was typed, `mirror_id`, `mirror_name`, `mirror_inbox`, "
    "`mirror_featured` (the id of its pins), and `mirror_state` (`asked`, `following` or `refused`).",
)
section_rules = Key("section:<id>:rules", "hash", "Markdown, as `rules` or `rules:<language>`.")
section_members = Key(
    "section:<id>:members",
    "sorted set",
    "User ids, by when they came on its list. Its moderators are among them.",
    derived=True,
)
section_moderators = Key("section:<id>:moderators", "set", "User ids.", derived=True)
section_requests = Key(
    "section:<id>:requests", "sorted set", "Ids of the users who ask to join it, by time."
)
section_bars = Key(
    "section:<id>:bars",
    "hash",
    "By user id, JSON: `ends`, `reason`, and whether it is `by_staff`, or `by_origin` in a mirror.",
)
followed_sections = Key("user:<id>:sections", "set", "Ids of the sections in the user's timeline.")
section_posts = Key(
    "section:<id>:posts", "sorted set", "Ids of all its posts, in any state.", derived=True
)
section_latest = Key(
    "section:<id>:latest", "sorted set", "Its listed posts, by time.", derived=True
)
section_active = Key("section:<id>:active", "sorted set", "As `posts.active`.", derived=True)
section_best = Key("section:<id>:best:<period>", "sorted set", "As `posts.best`.", derived=True)
section_pins = Key("section:<id>:pins", "set", "Ids of the posts that are pinned to it.")
restricted_links = Key(
    "url.restricted:<canonical URL>",
    "set",
    "Ids of recent posts with this link that are not public. Each is a duplicate only for who may see it.",
    expires="DUPLICATE_WINDOW",
)
unsettled = Key(
    "sections.unsettled",
    "hash",
    "Lists that have yet to follow a change, each with the cursor reached: `section <id>`, `thread <id>`, "
    "or `tag <id>` and `scheduled <id>` for a section that is being filled from a tag.",
)
