from yolonews.core.store.keyspace import Key

document = Key(
    "news/<id>/document",
    "string",
    "JSON: the article's title, tags, paragraphs and links as they stand.",
)
revisions = Key(
    "news/<id>/revisions",
    "list",
    "JSON, oldest first: `author`, `time`, `summary`, and the patch that undoes it.",
)
invited = Key("news/<id>/invited", "set", "Usernames of those whom the author invited.")
user_articles = Key(
    "user:<id>:articles",
    "sorted set",
    "Articles that the user wrote in or was invited to, by time.",
)
converted_from = Key("convert/<news>", "string", "The diary that this article was made from.")
converted_to = Key(
    "nodes/<post>/converted", "string", "The article that this diary became.", derived=True
)
link_lock = Key(
    "locks/<news>/l/<link>",
    "string",
    "Id of the user who is editing the link.",
    expires="LINK_LOCK",
)
paragraph_lock = Key(
    "locks/<news>/p/<paragraph>",
    "string",
    "Id of the user who is editing the paragraph.",
    expires="PARAGRAPH_LOCK",
)
reorganize_lock = Key(
    "locks/<news>/reorganize",
    "string",
    "Id of the user who is editing the whole article.",
    expires="REORGANIZE_LOCK",
)
locked_parts = Key(
    "news/<id>/locks",
    "set",
    "The parts whose locks may still live.",
    expires="CLAIM_LIFETIME",
    derived=True,
)
claims = Key(
    "news/<id>/claims",
    "hash",
    "By `<user> <part>`: the revision at which they took its lock.",
    expires="CLAIM_LIFETIME",
)
# `moderation` fills these, but they are declared here because an article shows its votes.
votes_for = Key("news/<id>/pour", "set", "Logins of the moderators who are for it.")
votes_against = Key("news/<id>/contre", "set", "Logins of the moderators who are against it.")
urgent = Key("news/urgent", "set", "Candidates to review first.")
adding = Key(
    "locks/<news>/adding",
    "sorted set",
    "Ids of the users who have an editor open that takes no lock, by when that lapses.",
    expires="PARAGRAPH_LOCK",
)
credited = Key(
    "user:<id>:credited",
    "sorted set",
    "Listed articles that the user wrote in, other than their own, by time.",
    derived=True,
)
