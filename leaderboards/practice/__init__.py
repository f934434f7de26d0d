"""Practice from a player's own games: their mistakes, and the deals that got away."""
