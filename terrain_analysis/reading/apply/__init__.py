"""Follows a Layout, and hands the cells to the notation. No layout is guessed here."""
