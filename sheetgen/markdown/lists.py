"""Lists in one shape: every item is in a list, nothing else is, and their numbers are in CSS."""

from sheetgen.markdown.elements import Element, extend, new, take_content, wrap

_NUMERALS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_MOST_DIGITS = 9


def regularise_all(tree: Element) -> None:
    """Mend every list and item in a tree. WeasyPrint reads a list's numbering only from CSS."""
    for item in list(tree.iter("li", "dt", "dd")):
        _regularise_item(item)
    for a_list in list(tree.iter("ul", "ol", "dl")):
        _make_all_items(a_list)
        _style_numbers(a_list)


def _regularise_item(item: Element) -> None:
    """Make an item outside any list a plain block, and give a task its box."""
    parents = ("ul", "ol") if item.tag == "li" else ("dl",)
    value = item.get("value", "")[:_MOST_DIGITS]
    if next(item.iterancestors()).tag not in parents:
        item.tag = "div"
    elif value.isdecimal():
        item.set("style", f"counter-set: list-item {int(value)}")
    if item.get("class", "").startswith("task"):
        starts_with_paragraph = len(item) and item[0].tag == "p" and not (item.text or "").strip()
        line = item[0] if starts_with_paragraph else item
        extend(line, [new("span", class_="box"), *take_content(line)])


def _make_all_items(a_list: Element) -> None:
    """Put whatever stands loose in a list into an item."""
    item_tag = "dd" if a_list.tag == "dl" else "li"
    if a_list.text and a_list.text.strip():
        a_list.insert(0, new(item_tag, a_list.text))
        a_list.text = None
    for child in list(a_list):
        if child.tail and child.tail.strip():
            loose, child.tail = child.tail, None
            child.addnext(new(item_tag, loose))
        if child.tag not in ("li", "dt", "dd"):
            wrap(child, new(item_tag))


def _style_numbers(a_list: Element) -> None:
    """Say in a list's style what its `start` and `type` say."""
    styles, start = [], a_list.get("start", "")[:_MOST_DIGITS]
    if start.isdecimal():
        styles.append(f"counter-reset: list-item {int(start) - 1}")
    if numerals := _NUMERALS.get(a_list.get("type", "")):
        styles.append(f"list-style-type: {numerals}")
    if styles:
        a_list.set("style", "; ".join(styles))
