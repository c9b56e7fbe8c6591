"""Hex maps, and how far a game's chart lets a unit go on them."""
