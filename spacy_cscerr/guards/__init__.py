"""What the models must leave alone: other languages, numbers, names and regional words."""
