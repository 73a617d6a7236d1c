"""A book as a web site. Start at site.py. The e-book shares web.py, stylesheet.py and fonts.py."""
