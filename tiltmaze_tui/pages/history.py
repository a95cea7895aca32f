"""The pages of results and history."""

from functools import partial

from ..play.commands import Watch
from ..play.game import Game
from ..storage.runs.archive import Group
from ..storage.runs.documents import Summary, from_document, known_rules
from ..view.speech.words import counted
from . import reports
from .choices import GameChoice, GamePage, Mark
from .page import Choice, Goto, Page

_PAGE_LENGTH = 50
_SAVE_PATIENCE_S = 1.0


class History:
    def __init__(self, game: Game) -> None:
        self._game, self._archive = game, game.around.archive
        self.marked: str | None = None  # one of two runs to be compared

    def results(self) -> GamePage:
        self._archive.saver.flush(_SAVE_PATIENCE_S)
        record = self._game.latest_record()
        if record is None:
            return Page("Results", ["There are none yet: make a move first."])
        watch: GameChoice = Choice("Watch the replay", Watch(record))
        history: GameChoice = Choice("History", Goto(self.groups))
        blocks, card = reports.results(record, self._archive), self._game.session.card()
        if self._game.session.course.carried_levels:
            blocks.append(
                f"The score of {card.score} adds up {counted(card.completed, 'level')}, each a run of its own."
            )
        return Page("Results", blocks, [watch, history])

    def groups(self, offset: int = 0) -> GamePage:
        self._archive.saver.flush(_SAVE_PATIENCE_S)
        groups = self._archive.groups(_PAGE_LENGTH + 1, offset)
        if not groups:
            return Page("History", ["No runs have been stored yet."])
        choices: list[GameChoice] = [
            Choice(group.label, Goto(partial(self._runs, group)), reports.group_cells(group)[1:])
            for group in groups[:_PAGE_LENGTH]
        ]
        if len(groups) > _PAGE_LENGTH:
            choices.append(Choice("Older", Goto(partial(self.groups, offset + _PAGE_LENGTH))))
        latest = reports.progress(self._archive.runs_like(groups[0].likeness, reports.PLOTTED_RUNS))[:1]
        return Page(
            "History",
            [reports.ROUNDING, f"Last played: {groups[0].label}.", *latest],
            choices,
            reports.GROUP_COLUMNS,
        )

    def _runs(self, group: Group, offset: int = 0) -> GamePage:
        runs = self._archive.runs_like(group.likeness, _PAGE_LENGTH + 1, offset)
        choices: list[GameChoice] = [
            Choice(
                reports.run_cells(run)[1],
                Goto(partial(self._run, run)),
                reports.run_cells(run)[2:],
            )
            for run in runs[:_PAGE_LENGTH]
        ]
        if len(runs) > _PAGE_LENGTH:
            choices.append(Choice("Older", Goto(partial(self._runs, group, offset + _PAGE_LENGTH))))
        return Page(group.label, [reports.bests(group), *reports.progress(runs)], choices, reports.RUN_COLUMNS[1:])

    def _run(self, run: Summary) -> GamePage:
        document = self._archive.find(run.id)
        choices: list[GameChoice] = [Choice("Mark it for a comparison", Mark(run.id))]
        if self.marked not in (None, run.id):
            page: GamePage = Page("Comparison", reports.comparison(self._archive.find(self.marked), document))
            choices.insert(0, Choice("Compare it with the marked run", Goto(lambda: page)))
        if known_rules(document):
            choices.insert(0, Choice("Watch the replay", Watch(from_document(document))))
        return Page(f"Run {run.id}", reports.details(document, self._archive), choices)
