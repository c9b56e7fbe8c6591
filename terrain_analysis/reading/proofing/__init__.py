"""Checking a reading and correcting it: what the importer and ``terrain-analysis import`` share."""
