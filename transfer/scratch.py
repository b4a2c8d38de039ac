import sqlite3


def scratch_database() -> sqlite3.Connection:
    """SQLite unlinks its file at once, so not even a killed run leaves password hashes behind."""
    database = sqlite3.connect("")
    database.executescript(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -20000"
    )
    return database
