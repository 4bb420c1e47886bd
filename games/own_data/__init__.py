"""What is a player's own: downloading all of it, and being forgotten."""
