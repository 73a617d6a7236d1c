"""The most that sheetgen accepts. docs/limits.md states these to users."""

TEXT_BYTES = 2_000_000
NESTING = 20  # lists or tables in TOML
RATING = 9_999  # either side of 0
MOB = 200  # members of a mob, or copies of a card
FORMULA_LENGTH = 1_000  # characters
FORMULA_DEPTH = 100
FORMULA_DIGITS = 30
DICE_COMBINATIONS = 20_000
DICE_FACES = 1_000
BUDGETS = 10  # in one game
IMAGE_BYTES = 50_000_000
IMAGE_PIXELS = 120_000_000
PRINTED_SIDE = 3_600  # pixels: 300 to the inch down an A4 page and its bleed
WORKBOOK_BYTES = 20_000_000
WORKBOOK_CELLS = 1_000_000
HTML_NESTING = 40
TABLE_CELLS = 50_000  # in a table of Markdown
BOXES = 50  # in a row of a track
TEMPLATE_OUTPUT = 50_000_000  # characters
READY_MADE = 1_000  # the --count of `new` or `roll`
SUGGESTIONS = 200  # past this many problems in a file, the slow search for a near name stops
GROWTH = 200  # checks, points or results in a book's chart or grid
FRONT_MATTER = 20_000  # characters
