"""The pages of results and history."""

from collections.abc import Callable
from functools import partial

from ...english import counted
from ...game.game import Game
from ...game.input.commands import WatchRun
from ...records.record import Record
from ...storage.runs.record_json import RunSummary, from_document, known_rules
from ...view.speech.words import duration
from ..page import Block, Choice, OpenPage, Page, Table
from ..page_commands import GameChoice, GamePage, MarkForComparison
from . import reports
from .run_groups import GroupForDisplay

_PAGE_LENGTH = 50
_SAVE_PATIENCE_S = 1.0


class HistoryPages:
    def __init__(self, game: Game) -> None:
        self._game, self._store = game, game.context.store
        self.marked: str | None = None  # one of two runs to be compared

    def _report(self, record: Record) -> list[Block]:
        game, levels = record.conditions.game, record.conditions.levels[: len(record.logs)]
        pars = self._game.context.tasks.result_now("Finding par", partial(reports.pars_of, record), key=(game, levels))
        return reports.results(record, self._store, pars)

    def results(self) -> GamePage:
        self._store.saver.flush(_SAVE_PATIENCE_S)
        record = self._game.runs.latest_record()
        if record is None:
            return Page("Results", ["There are none yet: make a move first."])
        blocks, card = self._report(record), self._game.session.card()
        scoring = reports.scoring(record)
        if self._game.session.playlist.carried_levels:
            scoring.append(
                f"The score of {card.score} adds up {counted(card.completed, 'level')}, each a run of its own."
            )
        choices: list[GameChoice] = [
            _more("How the score adds up", scoring),
            Choice("Watch the replay", WatchRun(record)),
            Choice("History", OpenPage(self.groups)),
        ]
        return Page("Results", blocks, choices)

    def groups(self, offset: int = 0) -> GamePage:
        self._store.saver.flush(_SAVE_PATIENCE_S)
        groups = self._store.groups(_PAGE_LENGTH + 1, offset)
        if not groups:
            return Page("History", [f"{self._store.fault}." if self._store.fault else "No runs have been stored yet."])
        shown = [GroupForDisplay(group, self._store) for group in groups[:_PAGE_LENGTH]]
        choices: list[GameChoice] = []
        for played in shown:
            group = played.group
            cells = [f"{group.completed} of {group.runs}", str(group.fewest_moves or "none"), str(group.best_score)]
            choices.append(Choice(group.label, OpenPage(partial(self._runs, played)), cells))
        if len(groups) > _PAGE_LENGTH:
            choices.append(Choice("Older", OpenPage(partial(self.groups, offset + _PAGE_LENGTH))))
        rates = Table(reports.GROUP_COLUMNS, [reports.group_cells(played.group) for played in shown])
        choices.append(_more("Rates and times", [rates, reports.ROUNDING]))
        latest = shown[0].progress(self._store.runs_of(groups[0].comparison_key, reports.PLOTTED_RUNS))[:1]
        columns = ("Game", "Finished", "Fewest moves", "Best score")
        return Page("History", [f"Last played: {shown[0].group.label}.", *latest], choices, columns)

    def _runs(self, played: GroupForDisplay, offset: int = 0) -> GamePage:
        group = played.group
        runs = self._store.runs_of(group.comparison_key, _PAGE_LENGTH + 1, offset)
        columns: dict[str, Callable[[RunSummary], object]] = {
            "Result": lambda run: reports.outcome_word(run.outcome),
            "Moves": played.moves,
            **({"Undos": played.undos} if played.can_undo else {"Score": lambda run: run.score}),
            **({"Time": lambda run: duration(run.elapsed_ms)} if played.is_timed else {}),
        }
        choices: list[GameChoice] = [
            Choice(
                reports.run_cells(run)[1], OpenPage(partial(self._run, run)), [str(of(run)) for of in columns.values()]
            )
            for run in runs[:_PAGE_LENGTH]
        ]
        if len(runs) > _PAGE_LENGTH:
            choices.append(Choice("Older", OpenPage(partial(self._runs, played, offset + _PAGE_LENGTH))))
        return Page(group.label, [reports.bests(group), *played.progress(runs)], choices, ("Started (UTC)", *columns))

    def _run(self, run: RunSummary) -> GamePage:
        document = self._store.find(run.id)
        choices: list[GameChoice] = [Choice("Mark it for a comparison", MarkForComparison(run.id))]
        if self.marked not in (None, run.id):
            comparison = reports.comparison(self._store.find(self.marked), document)
            choices.insert(0, _more("Compare it with the marked run", comparison))
        if not known_rules(document):
            return Page(f"Run {run.id}", reports.details(document, self._store), choices)
        record = from_document(document)
        choices.insert(0, _more("How the score adds up", reports.scoring(record)))
        choices.insert(0, Choice("Watch the replay", WatchRun(record)))
        return Page(f"Run {run.id}", self._report(record), choices)


def _more(title: str, blocks: list[Block]) -> GameChoice:
    return Choice(title, OpenPage(lambda: Page(title, blocks)))
