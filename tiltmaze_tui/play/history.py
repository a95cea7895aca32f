"""The pages of results and history."""

from functools import partial
from typing import TYPE_CHECKING

from ..storage.archive import Group
from ..storage.documents import Summary, from_document, known_rules
from ..view.words import counted
from . import reports
from .pages import Choice, Page
from .watching import watch_run

if TYPE_CHECKING:
    from .game import Game

_PAGE_LENGTH = 50
_SAVE_PATIENCE_S = 1.0


class History:
    def __init__(self, game: "Game") -> None:
        self._game, self._archive = game, game.around.archive
        self._archive.saver.flush(_SAVE_PATIENCE_S)

    def results(self) -> Page:
        record = self._game.latest_record()
        if record is None:
            return Page("Results", ["There are none yet: make a move first."])
        watch = Choice("Watch the replay", partial(watch_run, self._game, record))
        history = Choice("History", partial(self._game.pages.open, self.groups))
        blocks, view = reports.results(record, self._archive), self._game.session.view()
        if self._game.session.course.carried_levels:
            blocks.append(
                f"The score of {view.score} adds up {counted(view.completed, 'level')}, each a run of its own."
            )
        return Page("Results", blocks, [watch, history])

    def groups(self, offset: int = 0) -> Page:
        groups = self._archive.groups(_PAGE_LENGTH + 1, offset)
        if not groups:
            return Page("History", ["No runs have been stored yet."])
        open_page = self._game.pages.open
        choices = [
            Choice(group.label, partial(open_page, partial(self._runs, group)), reports.group_cells(group)[1:])
            for group in groups[:_PAGE_LENGTH]
        ]
        if len(groups) > _PAGE_LENGTH:
            choices.append(Choice("Older", partial(open_page, partial(self.groups, offset + _PAGE_LENGTH))))
        latest = reports.progress(self._archive.runs_like(groups[0].likeness, reports.PLOTTED_RUNS))[:1]
        return Page(
            "History",
            [reports.ROUNDING, f"Last played: {groups[0].label}.", *latest],
            choices,
            reports.GROUP_COLUMNS,
        )

    def _runs(self, group: Group, offset: int = 0) -> Page:
        runs = self._archive.runs_like(group.likeness, _PAGE_LENGTH + 1, offset)
        open_page = self._game.pages.open
        choices = [
            Choice(
                reports.run_cells(run)[1],
                partial(open_page, partial(self._run, run)),
                reports.run_cells(run)[2:],
            )
            for run in runs[:_PAGE_LENGTH]
        ]
        if len(runs) > _PAGE_LENGTH:
            choices.append(Choice("Older", partial(open_page, partial(self._runs, group, offset + _PAGE_LENGTH))))
        return Page(group.label, [reports.bests(group), *reports.progress(runs)], choices, reports.RUN_COLUMNS[1:])

    def _run(self, run: Summary) -> Page:
        document = self._archive.find(run.id)
        choices = [Choice("Mark it for a comparison", partial(self._mark, run.id))]
        if self._game.marked_run not in (None, run.id):
            page = Page("Comparison", reports.comparison(self._archive.find(self._game.marked_run), document))
            choices.insert(0, Choice("Compare it with the marked run", partial(self._game.pages.open, lambda: page)))
        if known_rules(document):
            choices.insert(0, Choice("Watch the replay", partial(watch_run, self._game, from_document(document))))
        return Page(f"Run {run.id}", reports.details(document, self._archive), choices)

    def _mark(self, run_id: str) -> str:
        self._game.marked_run = run_id
        return "Marked. Open another run to compare the two."
