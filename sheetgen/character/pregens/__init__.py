"""Builds legal characters and NPCs, from nothing or from what a player has chosen so far.

`building.py` has the steps in order. They work on a `Draft`, and know no rule of their own: they
ask `character.progress` what is left to do.
"""
