from yolonews.core.store.keyspace import Key

user_stylesheet = Key("user:<id>:stylesheet", "string", "The user's own CSS.")
