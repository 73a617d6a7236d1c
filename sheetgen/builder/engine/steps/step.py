"""What every step has, and the ids of the screens."""

from collections.abc import Sequence

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.widgets import Block, Button, Prose
from sheetgen.language import _

# A step's id is that of the key which it sets. Any other screen's starts with what no key's can.
DETAILS, PERSON, REVIEW, PLAY = "-details", "-person", "-review", "-play"


class CreationStep:
    """One screen of making a character. Only the step that is shown is asked for its blocks."""

    def __init__(self, desk: Desk, key: str, name: str, owns: Sequence[str]) -> None:
        self.desk, self.game = desk, desk.game
        self.id, self.name = key, str(name)
        self.owns = owns  # the ids of the character's keys that it sets

    def about(self) -> Prose:
        """Return the rule that the step follows, in words."""
        return ""

    def chosen(self) -> str:
        """Say in a few words what has been chosen in it, or return nothing if nothing has."""
        return ""

    def tools(self, *, is_done: bool) -> list[Block]:
        """Return what stands above the step's content, such as a way to have it done for one."""
        change, off = {"do": "finish_step", "step": self.id}, _("This step is done.")
        return [Button(_("Choose for me"), change, icon="wand", off=off if is_done else "")]

    def blocks(self) -> list[Block]:
        """Return the step's content."""
        raise NotImplementedError
