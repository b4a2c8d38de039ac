from yolonews.core.store.keyspace import Key

blocked_images = Key("img/blocked", "list", "URIs that moderators blocked, newest first.")
blocked_checksums = Key(
    "img/blocked_checksums",
    "hash",
    "By the checksum of a blocked image, its URI. The same bytes are blocked at any address.",
)
image_failure = Key(
    "img/err/<uri>", "string", "Why the last fetch failed.", expires="IMAGE_RETRY_AFTER"
)
image_updated = Key(
    "img/updated/<uri>",
    "string",
    "The origin's modification time as an HTTP date. While present, the cached copy is fresh.",
    expires="IMAGE_FRESHNESS",
)
image_requested = Key(
    "img/wanted/<uri>", "string", "`1`: a fetch has been asked for.", expires="1 minute"
)
cached_images = Key(
    "img/cached", "sorted set", "URIs that have a copy, by its last revalidation.", derived=True
)
image_cache_size = Key("img/cached_bytes", "string", "The size of all copies.", derived=True)
