"""Corpora: readers, the overlap filter and the conversion to training files."""
