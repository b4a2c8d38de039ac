"""Moving a community in and out."""
