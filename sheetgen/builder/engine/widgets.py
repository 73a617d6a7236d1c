"""What a screen is made of. The page draws each of these, and knows nothing of what they mean.

templates/builder/builder-types.d.ts declares the same shapes for the scripts.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

# Something to do to a character: {"do": the name of an action, and its details}. The page adds
# what was typed as "value", or what a form holds as "values".
Change = dict[str, Any]
# Plain text; or a list of pieces, each of them text or {"tag": "em", "children": more pieces}.
Prose: TypeAlias = str | list[Any]


class Button(NamedTuple):
    """Something to press. It makes a change, leads somewhere, or both."""

    label: str
    change: Change | None = None
    go: str = ""  # a screen
    href: str = ""
    command: str = ""  # something that the page does by itself, such as "print"
    look: str = ""  # "main", "quiet", "chip", "step" or "tick"
    icon: str = ""
    spoken: str = ""  # for a screen reader, if the label isn't enough
    off: str = ""  # why it can't be pressed
    pressed: bool | None = None


class Input(NamedTuple):
    """A place to type or choose. It has a change of its own, or a name within a form."""

    label: str
    value: str = ""
    change: Change | None = None
    name: str = ""
    type: str = ""  # "text" and "lines" are sent as they are typed; or "number", "long", "select"
    options: Sequence[str] = ()  # to select from, or as suggestions
    hint: str = ""
    needed: bool = False
    bare: bool = False  # its label is only spoken


class EntryForm(NamedTuple):
    """Inputs that are sent together."""

    key: str
    inputs: Sequence[Input]
    submit: Button


class Spinner(NamedTuple):
    """A number that can be typed, between its − and its +."""

    label: str
    value: str
    less: Button
    more: Button
    typed: Change
    of: str = ""
    low: bool = False


class Tag(NamedTuple):
    """The name of a budget, in its colour."""

    name: str
    colour: int


class Listing(NamedTuple):
    """One line of a list: a name, a note, and a number or some controls."""

    key: str
    name: str
    note: Prose = ""
    about: Prose = ""  # on a line of its own, under both the name and the controls
    warning: str = ""  # shown in place of that
    tags: Sequence[Tag] = ()
    tick: Button | None = None
    figure: str = ""
    spinner: Spinner | None = None
    beside: Sequence["Block"] = ()
    below: Sequence["Block"] = ()
    filters: Sequence[str] = ()  # those of the screen's search box that it passes


class OptionCard(NamedTuple):
    """One of several things to choose from."""

    key: str
    button: Button
    badge: str = ""
    about: Prose = ""
    details: Prose = ""


class Panel(NamedTuple):
    """Blocks that belong together. Its look is a class in builder-blocks.css, after `as-`."""

    key: str
    look: str
    blocks: Sequence["Block"]
    title: str = ""
    about: Prose = ""
    folded: bool = False


class Paragraph(NamedTuple):
    """Some text. Its look may be "aside", "lead", "headline", "notice" or "wrong"."""

    text: Prose
    look: str = ""


class Readout(NamedTuple):
    """A labelled number in a box."""

    label: str
    value: str
    note: str = ""


class Readouts(NamedTuple):
    """A row of boxed numbers."""

    boxes: Sequence[Readout]


class Matrix(NamedTuple):
    """A table of text. The first cell of each row names it."""

    label: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Portrait(NamedTuple):
    """A picture that the browser keeps under a name, or that the server has at an address."""

    label: str
    picture: str = ""
    address: str = ""


class SearchBox(NamedTuple):
    """A search box and filters, for the listings and tiles that follow it."""

    label: str
    filters: Sequence[str] = ()


class Share(NamedTuple):
    """A character's link, from its `#`."""

    fragment: str


class Pdf(NamedTuple):
    """A PDF that the server has."""

    label: str
    address: str


Block: TypeAlias = (
    Button | Input | EntryForm | Listing | OptionCard | Panel | Paragraph | Readouts | Matrix
    | Portrait | SearchBox | Share | Pdf
)  # fmt: skip


class Signpost(NamedTuple):
    """A step, as the list of steps shows it."""

    id: str
    name: str
    note: str = ""
    state: str = ""  # "done" or "wrong"


class Meter(NamedTuple):
    """What is left of a budget."""

    name: str
    text: str
    spent: float
    points: float
    colour: int
    over: bool = False


class View(NamedTuple):
    """A whole screen."""

    screen: str
    title: str  # the character's name
    heading: str
    blocks: Sequence[Block]
    subtitle: str = ""  # for the list of a browser's characters
    about: Prose = ""
    topic: str = ""  # the id of what to look up in the rules
    layout: str = ""  # "playing", "party" or "campaign"; with none, it has steps and a summary
    tools: Sequence[Button] = ()
    steps: Sequence[Signpost] = ()
    meters: Sequence[Meter] = ()
    summary: Sequence[Block] = ()
    status: str = ""
    footer: Sequence[Button] = ()


def for_page(value: Any) -> Any:
    """Return widgets as JSON's values, each with its `kind` and without what it doesn't use."""
    if not isinstance(value, tuple | list):
        return value
    names = getattr(value, "_fields", None)
    if names is None:
        return [for_page(item) for item in value]
    defaults = getattr(value, "_field_defaults", {})
    table = {"kind": type(value).__name__.lower()}
    for name, item in zip(names, value, strict=True):
        if name not in defaults or (item != defaults[name] and item != []):
            table[name] = for_page(item)
    return table


def spinner(name: str, value: str, less: Button, more: Button, typed: Change) -> Spinner:
    """Make a spinner, giving its two buttons their look and their spoken names."""
    return Spinner(
        name,
        value,
        less._replace(look="step", icon="minus", spoken=f"{name} {less.label}"),
        more._replace(look="step", icon="plus", spoken=f"{name} {more.label}"),
        typed,
    )


def tick_box(label: str, is_ticked: bool, change: Change) -> Button:
    """Make a box to tick, whose label is only spoken."""
    return Button(label, change, look="tick", icon="tick", pressed=is_ticked)
