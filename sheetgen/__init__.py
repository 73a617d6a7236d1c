"""Character sheets, NPC cards and rules booklets from plain text files.

Imports point one way: commands -> documents -> files -> rules. The modules beside this one serve
all four.
"""

__version__ = "0.1.0"
