"""How much a player, an address and the disk may hold."""
