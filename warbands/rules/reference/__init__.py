"""What a player looks up at the table: what each thing does, and the charts."""
