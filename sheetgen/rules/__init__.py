"""Games, characters and their numbers. Nothing here knows of files, HTML or the terminal."""
