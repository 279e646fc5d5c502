"""What needs no network: punctuation, characters, numbers, sentence patterns and house style."""
