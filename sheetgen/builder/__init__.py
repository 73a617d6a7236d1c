"""The character builder: one page, and one Python function behind it.

`engine/` is that function, in pure Python. `web/` makes the page's files, and publishes them with
Pyodide to run the engine in a browser. `server/` runs it for `sheetgen edit`.
"""
