"""Work on the PDF that WeasyPrint has written: joining, imposing, fonts and forms."""
