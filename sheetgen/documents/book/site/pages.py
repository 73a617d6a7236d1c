"""The site's pages, and the side bar that leads among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from urllib.parse import quote

from markupsafe import Markup, escape

from sheetgen.language import _

MENU_PAGES = 60  # every page has the side bar, so a long book's shows only so many that are near


@dataclass(eq=False)
class SitePage:
    kind: str  # home, part, chapter, section, odds or terms
    file: str
    title: str
    number: str = ""
    heading: Markup = field(default_factory=Markup)
    body: Markup = field(default_factory=Markup)
    sections: Sequence[tuple[str, str]] = ()  # the id and text of each h2
    children: list["SitePage"] = field(default_factory=list)
    trail: list["SitePage"] = field(default_factory=list)  # from the home page down to its parent
    position: int = 0  # among its parent's children

    @cached_property
    def url(self) -> str:
        return quote(self.file, errors="surrogateescape")

    @cached_property
    def label(self) -> Markup:
        """What a link to it holds: its number and its title."""
        title = Markup("<span>{}</span>").format(self.title)
        if not self.number:
            return title
        return Markup('<span class="ordinal">{}</span> {}').format(self.number, title)

    def adopt(self, child: "SitePage") -> None:
        """Put a page under this one, which must have its own place already."""
        child.trail, child.position = [*self.trail, self], len(self.children)
        self.children.append(child)


def side_bar(here: SitePage, page_count: int) -> Markup:
    """Write the side bar's lists for one page.

    In a template's sandbox, this would take longer than all the rest of a large site.
    """
    trail = [*here.trail, here]
    positions = {parent: child.position for parent, child in pairwise(trail)}
    more_label = escape(_("More…"))

    def list_under(parent: SitePage) -> Iterator[str]:
        """Yield the HTML that lists a page's children, or those of them that are near `here`."""
        last_start = len(parent.children) - MENU_PAGES
        start = max(0, min(positions.get(parent, 0) - MENU_PAGES // 2, last_start))
        more = f'<li class="more"><a href="{parent.url}">{more_label}</a></li>'
        yield "<ol>"
        if start > 0:
            yield more
        for page in parent.children[start : start + MENU_PAGES]:
            current = ' aria-current="page"' if page is here else ""
            yield f'\n<li class="{page.kind}"><a href="{page.url}"{current}>{page.label}</a>'
            if page is here and page.sections:
                yield _list_of_sections(page)
            if page.children and (page_count <= MENU_PAGES or page in trail):
                yield from list_under(page)
            yield "</li>"
        if start < last_start:
            yield more
        yield "</ol>"

    return Markup("".join(list_under(trail[0])))


def _list_of_sections(page: SitePage) -> str:
    lines = (
        f'<li><a href="#{quote(name)}">{escape(text)}</a></li>' for name, text in page.sections
    )
    return f'<ol class="sections">{"".join(lines)}</ol>'
