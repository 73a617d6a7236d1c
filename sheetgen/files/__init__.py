"""Users' files in and out: finding them, reading them into records, and writing them safely."""
