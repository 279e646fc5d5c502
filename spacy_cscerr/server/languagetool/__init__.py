"""LanguageTool's HTTP API, for the editors and add-ons that speak it."""
