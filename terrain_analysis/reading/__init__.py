"""Grids and text in, Charts out."""
