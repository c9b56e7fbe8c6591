"""Rebuilds grids from text that has lost its columns."""
