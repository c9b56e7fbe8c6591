"""The tables of a document, and what the words and cells in them look like."""
