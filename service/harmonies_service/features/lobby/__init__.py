"""Getting to a table: lists of games, joining, matching and deleting."""
