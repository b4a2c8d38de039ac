from .store.keyspace import Key

schema_version = Key("schema.version", "string", "The number of the stored format.")
site_settings = Key(
    "site.settings",
    "hash",
    "`name` and `description` (also as `name:<language>`), `sign_up`, `question`, `languages`, `tag_policy`, "
    "`probation`, `proof_of_work`, `confirmed_address`, `access`, `read_only`, "
    "`notice`, `boards`, `newsroom`, `polls`, the titles of the `pages` as JSON, `terms_version`, `old_starts`, "
    "`federation`, `federation_group`, `remote_votes`, and the version of the `stylesheet`.",
)
site_version = Key(
    "site.version", "string", "For caches: changes with the settings, logo, banners and headline."
)
posts_version = Key(
    "posts.version", "string", "For caches: changes with posts, comments and polls, but not votes."
)
top_version = Key(
    "posts.top.version", "string", "For caches: changes with each ranking and each vote on a post."
)
users_version = Key(
    "users.version", "string", "For caches: changes with profiles, follows and the daily karma."
)
sections_version = Key(
    "sections.version",
    "string",
    "For caches: changes with the sections, but not with their members.",
)
logo = Key("logo", "string", "Name of the logo image.")
events = Key("events", "stream", "Events that workers have yet to handle.")
failed_events = Key(
    "events.failed", "stream", "The newest 1,000 events whose handlers kept failing."
)
outside_tasks = Key(
    "outside:<queue>",
    "sorted set",
    "Tasks of the queues `mail`, `digests`, `hooks`, `images`, `exports` and `retries`, as JSON, by when to try next.",
)
job_runs = Key(
    "jobs.last_run",
    "hash",
    "When each job, `backup` and `backup before <format>` last finished.",
)
job_counts = Key("jobs.runs", "hash", "How often each scheduled job has run.")
audit_log = Key(
    "audit.log",
    "stream",
    "Every staff action: `time`, `actor`, `event`, `facts` (JSON), `reason`.",
)
user_history = Key(
    "audit.user:<id>", "stream", "The log's entries about one user, and staff's private notes."
)
pending_counts = Key(
    "stats/pending", "hash", "By `<day number> <measure>`: what the statistics job has yet to add."
)
# Every app saves texts with links and images, so these are declared in `core`.
banned_domains = Key(
    "domains.banned", "hash", "By domain, the reason. Its subdomains are banned too."
)
image = Key(
    "img/<uri>",
    "hash",
    "`created_at`; `status` (`Blocked`); once fetched, `type`, `checksum` (SHA-1), `etag`, `modified`, `size`; "
    "once blocked, `blockedChecksum`. An upload's URI is its path, and it has `owner` and `uploadChecksum`.",
)
latest_images = Key("img/latest", "list", "The newest 100 URIs.")
image_uses = Key(
    "img/uses/<uri>",
    "sorted set",
    "Paths of the newest 20 texts that were saved with it; of an upload, the first 100.",
)
idempotency = Key(
    "idempotency:<digest>",
    "string",
    "Id of what a request with this idempotency key created.",
    expires="IDEMPOTENCY_LIFETIME",
)
push_id = Key("push/id", "string", "Id of the last event pushed to browsers.")
push_log = Key(
    "push/log", "stream", "The newest `PUSH_BACKLOG` pushed events: `channel`, `event`, `data`."
)
mail_error = Key("mail.error", "string", "Why a mail has to wait.", expires="two hours")
refused_mail = Key("mail.refused", "string", "A digest that names that mail.", expires="two hours")
mail_turn = Key("mail.turn", "string", "When the next mail may go.", expires="an hour")
memory_history = Key(
    "memory.daily", "hash", "By day number, for 30 days, the bytes that Redis used."
)
findings = Key("doctor.findings", "string", "What `doctor` last found, as JSON.")
settings_used = Key(
    "settings.used",
    "hash",
    "The settings of the last `ranking`, and the shortest `DUPLICATE_WINDOW` and `VOTE_WINDOW` that were ever set.",
)
untrusted_proxy = Key(
    "proxy.untrusted",
    "string",
    "The last address that forwarded a request, and is no trusted proxy.",
    expires="an hour",
)
