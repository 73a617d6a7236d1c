"""What is printed: sheets, cards, the screen and books."""
