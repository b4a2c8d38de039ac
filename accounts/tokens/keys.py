from yolonews.core.store.keyspace import Key

token = Key(
    "auth:<token digest>",
    "string",
    "User id, under the token's SHA-256. Renewed at most daily.",
    expires="TOKEN_LIFETIME",
)
user_tokens = Key(
    "user:<id>:tokens",
    "hash",
    "By digest, JSON: `name`, `kind` (`session` or `api`), `created`, `used`, and any `scopes` or `in_browser`.",
)
