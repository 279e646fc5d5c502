"""What a repository says about its documents: settings, a baseline, and what has changed."""
