"""Work that happens outside a request: events, slow queues, scheduled jobs and live updates."""
