"""What a Doc holds."""
