"""`export`: the whole community, in the format of `transfer/records.py`."""
