"""Makes up a book's pages as a typesetter would, which CSS has no way to ask for.

WeasyPrint sets the text once, in galleys of endless depth (`galleys.py`). These are cut into strips
wherever a column could end (`cutting.py`). The strips are shared out among columns and pages
(`makeup.py`, `pages.py`, `columns.py` and `waiting.py`, which know only their heights), and pasted
up (`pasting.py`). `composing.py` leads the work; patches/book_pages.py hands it such an element:

    <div data-pages>                            starts a page
      <div data-band="text">blocks</div>        a galley, with CSS `columns` if it has several
      <div data-labels><p data-key="K"></div>   lines that say what a column goes on with
    </div>

Neighbouring galleys with one `data-band` share their columns. A galley with `data-whole` isn't
divided between pages. With `data-goes-on` beside `data-pages`, the last page is made full.

Besides CSS's `break-*`, `orphans` and `widows`, a block may have:

    data-waits="U"   it waits for the next column if it doesn't fit, with all blocks of that unit
    data-barrier     nothing waits past it
    data-chapter     it starts a chapter, so the page before it needn't be full
    data-entry="E"   it stays in one column with all blocks of that entry, if that leaves little gap
    data-under="K"   a column that starts with it, or in it, is headed by that label
    data-named="K"   a column that starts in it has that label inside it (at any depth)
    data-shrinks     on a figure: its picture may be made smaller to fit

Lengths are in CSS pixels.
"""
