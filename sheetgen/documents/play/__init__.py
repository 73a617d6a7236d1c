"""What lies on the table: sheets, cards and the screen."""
