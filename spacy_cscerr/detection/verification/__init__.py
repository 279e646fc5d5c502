"""A masked language model's second opinion on the lattice's candidates."""
