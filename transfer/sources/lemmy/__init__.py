"""Turns a dump of Lemmy 0.19 or 1.0 into the community format's records."""
