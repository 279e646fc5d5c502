"""Plain strings and arrays; no spaCy, no torch."""
