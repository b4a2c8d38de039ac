"""Reading, signing and fetching. Nothing here stores anything."""
