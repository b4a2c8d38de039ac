"""The addresses of a Lobsters site: its JSON, its feeds, and redirects from its pages."""
