"""One file for each command; argument handling only."""
