"""The site's pages, and the side bar that leads among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from urllib.parse import quote

from markupsafe import Markup, escape

from sheetgen.language import _

MENU_PAGES = 60  # every page has the side bar, so a long book's shows only what is near


@dataclass(eq=False)
class Page:
    kind: str  # home, part, chapter, section, odds or terms
    file: str
    title: str
    number: str = ""
    heading: Markup = field(default_factory=Markup)
    body: Markup = field(default_factory=Markup)
    sections: Sequence[tuple[str, str]] = ()  # the id and text of each h2
    children: list["Page"] = field(default_factory=list)
    trail: list["Page"] = field(default_factory=list)  # from the home page down to its parent
    position: int = 0  # among its parent's children

    @cached_property
    def url(self) -> str:
        return quote(self.file, errors="surrogateescape")

    @cached_property
    def label(self) -> Markup:
        """What a link to it holds."""
        number = Markup('<span class="ordinal">{}</span> ').format(self.number)
        return number * bool(self.number) + Markup("<span>{}</span>").format(self.title)

    def adopt(self, child: "Page") -> None:
        child.trail, child.position = [*self.trail, self], len(self.children)
        self.children.append(child)


def menu(here: Page, page_count: int) -> Markup:
    """In a template's sandbox, this would take longer than all the rest of a large site."""
    trail = [*here.trail, here]
    near = {parent: child.position for parent, child in pairwise(trail)}

    def under(parent: Page) -> Iterator[str]:
        spare = len(parent.children) - MENU_PAGES
        start = max(0, min(near.get(parent, 0) - MENU_PAGES // 2, spare))
        more = f'<li class="more"><a href="{parent.url}">{escape(_("More…"))}</a></li>'
        yield "<ol>" + more * (start > 0)
        for page in parent.children[start : start + MENU_PAGES]:
            current = ' aria-current="page"' * (page is here)
            yield f'\n<li class="{page.kind}"><a href="{page.url}"{current}>{page.label}</a>'
            if page is here and page.sections:
                links = (
                    f'<li><a href="#{quote(n)}">{escape(t)}</a></li>' for n, t in page.sections
                )
                yield f'<ol class="sections">{"".join(links)}</ol>'
            if page.children and (page_count <= MENU_PAGES or page in trail):
                yield from under(page)
            yield "</li>"
        yield more * (start < spare) + "</ol>"

    return Markup("".join(under(trail[0])))
