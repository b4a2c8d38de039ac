"""Who members, sections and items are in the fediverse."""
