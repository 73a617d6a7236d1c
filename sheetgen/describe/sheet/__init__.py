"""What goes on a character's sheet, as plain records. The PDF and the browser both draw from it."""
