"""Users' files: the prose in each format, where it stands, and how to write it back. No spaCy."""
