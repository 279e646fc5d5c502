"""What earlier runs of the command found, on disk."""
