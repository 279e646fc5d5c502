"""`spacy-cscerr serve`: a page, LanguageTool's HTTP API and a JSON API."""
