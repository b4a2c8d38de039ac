from yolonews.core.store.keyspace import Key

text_dictionary = Key(
    "text.dictionary:<name>", "string", "Of format 3, and in its exports. The migration deletes it."
)
