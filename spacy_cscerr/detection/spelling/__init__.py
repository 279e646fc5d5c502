"""Candidates for typos."""
