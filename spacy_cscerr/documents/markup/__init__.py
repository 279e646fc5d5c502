"""The other text formats, and what all readers of markup share."""
