"""What `check`, `show` and `labels` find out, for the commands and the Python API alike."""
