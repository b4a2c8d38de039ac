"""What moderators and admins do."""
