"""Headings of the columns that players aren't meant to read."""

import re

BY_THE_GM = re.compile(r"(?i)\b([gd]m|keeper|referee)(\b|_)|spoiler")
# A character's own secret belongs on its sheet, but not on what is handed round.
FOR_THE_GM = re.compile(rf"{BY_THE_GM.pattern}|secret|private|hidden|\b(solution|answer)\b")
