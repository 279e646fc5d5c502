"""The official scores of both tasks: error records in, numbers out."""
