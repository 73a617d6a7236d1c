"""Changes users' own files, and keeps every other byte of them."""
