"""Train a BERT teacher, and pass what it knows on to the lattice models."""
