from yolonews.core.store.keyspace import Key

last_user_id = Key("users.last_id", "string", "The last user id given out.")
user = Key(
    "user:<id>",
    "hash",
    "`id`, `username`, `password` (Argon2, or salted PBKDF2), `email`, `karma`, `role`, `about`, `mentions`, "
    "`emailConfirmed`, `formerEmail` and `emailApproved` (while a confirmed address is being replaced), "
    "`passwordUnproven` (a token set it, where there was none), "
    "`totp`, `totpStep`, `feedNonce`, `theme`, `stylesheet` (its version), "
    "`status` (`imported` or `closed`), "
    "`avatar` (an upload), `clearedAvatar`, `clearedAbout` (its SHA-1), "
    "`visitDay`, `language`, `browserLanguage`, `timeZone`, `contentLanguages`, `mail` (its topics), `digest`, "
    "`messagesFrom`, `bouncedEmail`, `bot`, `noInvites`, `dismissed` (reports in a row); "
    "`newcomer`, `earned`, `approved`, `vouched` and `application` (for probation), "
    "`movedIn`, `welcomed` and `formerFeedToken` (of an imported member), `formerNames`, `renamedTime`, "
    "`silenced` (the end of an imported block, which stops posts too), "
    "`unfollowable` and `keepsVotes` (from other servers), `termsVersion`, "
    "`nameDigests` (once closed: SHA-1 of each name, for an erasure), "
    "`sections` (ids of those whose list has them) and `moderates`, "
    "`invitedBy`, `createdTime`, `modifiedTime`; for a `block`, `plonk` or `ban`, "
    "`<kind>Ends` (`inf` for never) and `<kind>Reason`.",
)
user_id_by_name = Key("username.to.id:<name in lower case>", "string", "User id.", derived=True)
changed_users = Key("users.changed", "sorted set", "The 100 users whose profiles changed last.")
retired_names = Key(
    "usernames.retired", "set", "SHA-1 of each closed account's name, which nobody can take."
)
role_holders = Key(
    "users.role:<role>", "set", "Ids of the editors, moderators or admins.", derived=True
)
setup_link = Key(
    "setup:<digest>",
    "string",
    "`1`: a link that creates the first admin.",
    expires="SETUP_LINK_LIFETIME",
)
usernames = Key(
    "usernames",
    "sorted set",
    "Open accounts' names in lower case, to find them by their start.",
    derived=True,
)
former_names = Key(
    "usernames.former",
    "hash",
    "By a name that a member used to have, in lower case, their id.",
)
former_feed_tokens = Key(
    "feeds.former_tokens",
    "hash",
    "By the SHA-256 of an imported member's feed token, their id. It counts while their record has it too.",
)
section_names = Key(
    "sections.names",
    "hash",
    "By a name that a section has or had, its id. Members and sections share one namespace.",
)
