"""Questions asked of many cells at once, answered as DataFrames."""
