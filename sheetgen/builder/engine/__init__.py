"""Answers the page: a character and a change go in, and what to draw comes out.

Start at `answering.py`. All of this also runs in Pyodide, so it imports no compiled package.
"""
