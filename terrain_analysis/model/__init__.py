"""Charts, their tables and profiles, the vocabulary, errors, and the Parquet store."""
