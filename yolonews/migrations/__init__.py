"""Steps of `yolonews.core.store.schema` that need the apps. Each works in batches, and can be run again."""
