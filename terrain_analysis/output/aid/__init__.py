"""The parts of a player aid: its words, its tables and notes, their fit on a page, and the files."""
