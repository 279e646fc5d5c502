"""Get a masked language model, from the Hugging Face hub or a folder, ready to verify."""
