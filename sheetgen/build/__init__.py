"""From files to documents on the disk: what to make, what is up to date, and doing the work."""
