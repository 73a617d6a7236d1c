"""What `check` and `show` find out, for the commands and the Python API alike."""
