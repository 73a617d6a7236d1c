"""The only code that touches WeasyPrint, pydyf or their objects."""
