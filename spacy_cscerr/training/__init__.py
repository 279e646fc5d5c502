"""The losses that `spacy train` uses, and the loop for long runs, which needs no spaCy."""
