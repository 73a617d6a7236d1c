"""Changes to WeasyPrint's insides."""
