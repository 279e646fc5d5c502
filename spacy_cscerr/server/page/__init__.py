"""The page: its files, and the requests that only it makes."""
