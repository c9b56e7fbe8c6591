"""PDF pages: words with boxes and rules, made into grids."""
