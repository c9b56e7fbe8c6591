"""Plain text: delimited files, Markdown and wiki tables, and columns set with spaces."""
