"""Lists the layouts that a table may have, scores them, and keeps the best with its doubts."""
