"""The one SQLite file that holds all that a user keeps: its schema, its transactions and its library."""
