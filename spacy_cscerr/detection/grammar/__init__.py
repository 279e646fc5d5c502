"""Candidates for missing, redundant, wrongly chosen and misordered words."""
