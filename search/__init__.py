"""Search, and similar stories."""
