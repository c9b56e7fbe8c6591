"""Results tables and weather tables: what each roll of the dice brings."""
