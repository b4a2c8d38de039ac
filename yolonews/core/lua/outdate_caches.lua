#!lua flags=allow-oom
-- Does nothing itself: its declaration names the topics that change.
