"""Puts each whole screen together: a step, the review after the last one, or the sheet in play."""

from collections.abc import Sequence

from sheetgen.builder.engine import budgets, exchange
from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.order import steps_of
from sheetgen.builder.engine.steps.step import PERSON, PLAY, REVIEW, CreationStep
from sheetgen.builder.engine.summary import subtitle, summary
from sheetgen.builder.engine.tasks import tasks_by_step
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Listing,
    Panel,
    Paragraph,
    Signpost,
    View,
)
from sheetgen.language import _, ngettext
from sheetgen.problems import Failure, Problem

_SHORT = 18  # letters on a button that leave room for the rest of a phone's footer


def view_of(desk: Desk, screen: str) -> View:
    """Return a screen by its id.

    With none named, a finished character is in play, and any other is at its first undone step.
    """
    if desk.misreadings:
        return _faults_view(desk, desk.misreadings)
    if screen == PLAY:
        return _play_view(desk)
    making = _Making(desk)
    if screen == REVIEW:
        return making.review()
    step = next((step for step in making.steps if step.id == screen), None)
    if step:
        return making.step_view(step)
    if len(desk.keys) == 1:  # it has only its game
        return making.step_view(making.steps[0])
    undone = [step for step in making.steps if making.tasks[step.id]]
    return making.step_view(undone[0]) if undone else _play_view(desk)


def view_or_faults(desk: Desk, screen: str) -> View:
    """Return a screen, or else say why the game's rules can't work this character out."""
    try:
        return view_of(desk, screen)
    except Failure as failure:
        return _faults_view(desk, failure.problems)


def _faults_view(desk: Desk, problems: Sequence[Problem]) -> View:
    """Return what is wrong with a character that can't be shown, and a way to rescue it."""
    blocks: list[Block] = [Paragraph(problem.message, "wrong") for problem in problems]
    blocks.append(Panel("rescue", "buttons", [Button(_("Download the file"), {"do": "download"})]))
    return View(REVIEW, desk.name, _("This character doesn’t fit the game"), blocks)


def _play_view(desk: Desk) -> View:
    """Return the sheet of a character in play."""
    from sheetgen.builder.engine.play.sheet import sheet_blocks  # a browser starts sooner

    tools = [Button(_("Print"), command="print", icon="print")]
    return View(
        PLAY,
        desk.name,
        heading=desk.name,
        subtitle=subtitle(desk),
        layout="playing",
        tools=tools,
        blocks=sheet_blocks(desk),
        status=_what_is_unshared(desk),
        footer=[Button(_("Edit"), go=REVIEW), _share_button(desk)],
    )


def _share_button(desk: Desk) -> Button:
    """Return the button that gets the character to the game master."""
    if desk.host.can_save:
        return Button(_("Save"), {"do": "save", "with_pictures": True}, look="main")
    return Button(_("Send"), {"do": "send"}, look="main")


def _what_is_unshared(desk: Desk) -> str:
    """Say whether the game master's file is behind."""
    if desk.host.can_save:
        is_saved = desk.keys == desk.work.opened and desk.work.path and not desk.work.picture
        return _("Saved") if is_saved else _("Not saved yet")
    count = exchange.unsent_changes(desk)
    if count is None:
        return _("Not sent yet")
    return ngettext("{count} change to send", "{count} changes to send", count) if count else ""


class _Making:
    """The screens of making a character, which share their list of steps and their summary."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.steps = desk, steps_of(desk)
        self.tasks = tasks_by_step(desk, self.steps)
        self.is_finished = not any(self.tasks.values())

    def step_view(self, step: CreationStep) -> View:
        """Return one step, with its meters, its faults, and the ways on and back."""
        own = budgets.budgets_for(self.desk, step.owns)
        tools = step.tools(is_done=bool(step.chosen()) and not self.tasks[step.id])
        blocks = [*self._waiting_for(step), Panel("tools", "buttons", tools), *step.blocks()]
        # These come last, so that no button moves under a finger when one comes or goes.
        for task in self.tasks[step.id]:
            if task.working or (task.is_fault and not task.rating):  # a rating's is on its line
                text = f"{task.text}\n{task.working}".strip()
                blocks.append(Paragraph(text, "wrong" if task.is_fault else "notice"))
        return self._view(step.id, step.name, blocks)._replace(
            about=step.about(),
            topic="" if step.id == PERSON else step.owns[0],
            meters=budgets.meters(self.desk, own),
            status=self._what_is_next(step) or self._points_elsewhere(),
            footer=self._back_and_next(self.steps.index(step)),
        )

    def _points_elsewhere(self) -> str:
        """Say what is left of the budgets that other steps spend, so that it is always in view."""
        meters = budgets.meters(self.desk, (b for b in self.desk.progress.budgets if b.left))
        return " · ".join(f"{meter.name}: {meter.text}" for meter in meters)

    def _waiting_for(self, step: CreationStep) -> list[Block]:
        """Say what is undone in earlier steps, if this one's points come from them."""
        earlier = self.steps[: self.steps.index(step)]
        texts = [task.text for each in earlier for task in self.tasks[each.id]]
        is_waiting = texts and step.id in self.desk.game.groups_that_options_buy
        return [Paragraph("\n".join(texts), "notice")] if is_waiting else []

    def _back_and_next(self, index: int) -> list[Button]:
        """Return the buttons that lead from the step at this index to its neighbours."""
        key, name = REVIEW, _("Review")
        if index + 1 < len(self.steps):
            key, name = self.steps[index + 1].id, self.steps[index + 1].name
        label = _("Next: {step}", step=name)
        onward = Button(label if len(label) <= _SHORT else _("Next"), go=key, look="main")
        return [Button(_("Back"), go=self.steps[index - 1].id), onward] if index else [onward]

    def review(self) -> View:
        """Return the last screen: what is left to do, and where the character can go from here."""
        desk = self.desk
        ways = [_share_button(desk), Button(_("Download the file"), {"do": "download"})]
        if desk.host.can_save:
            ways.append(Button(_("Send"), {"do": "send"}))
        if desk.work.path and desk.keys != desk.work.opened:
            ways.append(Button(_("Drop my changes"), {"do": "reload"}))
        blocks: list[Block] = [Paragraph(_("{name} is ready to play.", name=desk.name), "notice")]
        if not self.is_finished:
            finish = Panel("finish", "buttons", [_finish_button()._replace(look="main")])
            blocks = [Panel("to do", "list", [*self._task_listings(), finish], _("Still to do"))]
            ways[0] = ways[0]._replace(look="")
        blocks += [Panel("ways", "buttons", ways), Panel("summary", "echo", summary(desk))]
        return self._view(REVIEW, _("Review"), blocks)._replace(
            status=_what_is_unshared(desk),
            footer=[
                Button(_("Back"), go=self.steps[-1].id),
                Button(_("Play"), go=PLAY, look="main"),
            ],
        )

    def _signpost(self, step: CreationStep) -> Signpost:
        """Return a step's line in the list: what is left to do in it, or else what was chosen."""
        if tasks := self.tasks[step.id]:
            state = "wrong" if tasks[0].is_fault else ""
            return Signpost(step.id, step.name, self._what_is_next(step), state)
        if chosen := step.chosen():
            return Signpost(step.id, step.name, chosen, "done")
        return Signpost(step.id, step.name, _("Optional") if self.is_finished else "")

    def _what_is_next(self, step: CreationStep) -> str:
        """Say what is most pressing in a step. The meters have its points budget by budget."""
        tasks = self.tasks[step.id]
        if not tasks:
            return ""
        own = budgets.budgets_for(self.desk, step.owns)
        left = sum(budget.left for budget in own if budget.exact and budget.left > 0)
        first = tasks[0]
        if left and len(tasks) == 1 and not (first.is_fault or first.working):
            return budgets.what_is_left(left)
        sources = [step.name, *(taken.option.name for taken in self.desk.character.taken)]
        source, _colon, rest = first.text.partition(": ")
        return rest if source in sources else first.text

    def _task_listings(self) -> list[Listing]:
        """Return a line for each step that has something left to do, with a way to it."""
        return [
            Listing(
                step.id,
                step.name,
                " ".join(task.text for task in self.tasks[step.id]),
                beside=[Button(_("Go"), go=step.id, spoken=f"{_('Go')}: {step.name}")],
            )
            for step in self.steps
            if self.tasks[step.id]
        ]

    def _view(self, screen: str, heading: str, blocks: Sequence[Block]) -> View:
        """Return a screen with these blocks, between the list of steps and the summary."""
        desk = self.desk
        tools = [
            Button(_("Play"), go=PLAY, look="worded") if self.is_finished else _finish_button()
        ]
        if desk.host.can_save:
            tools.append(_share_button(desk))
        review = Signpost(REVIEW, _("Review"), state="done" if self.is_finished else "")
        return View(
            screen,
            desk.name,
            heading,
            blocks,
            subtitle=subtitle(desk),
            tools=tools,
            steps=[*(self._signpost(step) for step in self.steps), review],
            summary=summary(desk),
        )


def _finish_button() -> Button:
    return Button(_("Finish it for me"), {"do": "finish"}, icon="wand")
