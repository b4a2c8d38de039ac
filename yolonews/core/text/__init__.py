"""What members type: checking it, and turning it into HTML."""
