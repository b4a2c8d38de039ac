"""Turns a Discourse backup into the community format's records."""
