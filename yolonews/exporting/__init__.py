"""`export`: the whole community, in the format of `posts/importing/records.py`."""
