"""The site in the shapes that other programs expect."""
