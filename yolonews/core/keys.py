from .keyspace import Key

schema_version = Key("schema.version", "string", "The number of the stored format.")
site_settings = Key("site.settings", "hash", "What admins set without a restart.")
events = Key("events", "stream", "Events that workers have yet to handle.")
failed_events = Key(
    "events.failed", "stream", "The newest 1,000 events whose handlers kept failing."
)
job_runs = Key("jobs.last_run", "hash", "When each scheduled job last finished.")
audit_log = Key(
    "audit.log",
    "stream",
    "Every staff action: `time`, `actor`, `action`, `subject`, `path`, `reason`.",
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
