from yolonews.core.store.keyspace import Key

recovery_codes = Key("user:<id>:recovery_codes", "set", "SHA-256 of each unused recovery code.")
