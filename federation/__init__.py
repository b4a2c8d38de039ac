"""ActivityPub: the site among other servers. `docs/federation.md` says what it does, and `FEDERATION.md` how."""
