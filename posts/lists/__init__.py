"""Lists of posts: reading them, adding what is particular to a reader, and showing them."""
