"""Character sheets, NPC cards and rules booklets from plain text files.

docs/architecture.md has the packages in order. The modules beside this one serve them all.
"""

__version__ = "0.3.0"
