"""The pages of results and history."""

from collections.abc import Callable
from functools import partial

from ..play.commands import Watch
from ..play.game import Game
from ..records.record import Record
from ..storage.runs.documents import Summary, from_document, known_rules
from ..view.speech.words import counted, duration
from . import reports
from .as_played import AsPlayed
from .choices import GameChoice, GamePage, Mark
from .page import Block, Choice, Goto, Page, Table

_PAGE_LENGTH = 50
_SAVE_PATIENCE_S = 1.0


class History:
    def __init__(self, game: Game) -> None:
        self._game, self._archive = game, game.around.archive
        self.marked: str | None = None  # one of two runs to be compared

    def _report(self, record: Record) -> list[Block]:
        game, levels = record.conditions.game, record.conditions.levels[: len(record.logs)]
        pars = self._game.around.prepared("Finding par", (game, levels), partial(reports.pars_of, record))
        return reports.results(record, self._archive, pars)

    def results(self) -> GamePage:
        self._archive.saver.flush(_SAVE_PATIENCE_S)
        record = self._game.latest_record()
        if record is None:
            return Page("Results", ["There are none yet: make a move first."])
        blocks, card = self._report(record), self._game.session.card()
        scoring = reports.scoring(record)
        if self._game.session.course.carried_levels:
            scoring.append(
                f"The score of {card.score} adds up {counted(card.completed, 'level')}, each a run of its own."
            )
        choices: list[GameChoice] = [
            _more("How the score adds up", scoring),
            Choice("Watch the replay", Watch(record)),
            Choice("History", Goto(self.groups)),
        ]
        return Page("Results", blocks, choices)

    def groups(self, offset: int = 0) -> GamePage:
        self._archive.saver.flush(_SAVE_PATIENCE_S)
        groups = self._archive.groups(_PAGE_LENGTH + 1, offset)
        if not groups:
            return Page(
                "History", [f"{self._archive.fault}." if self._archive.fault else "No runs have been stored yet."]
            )
        shown = [AsPlayed(group, self._archive) for group in groups[:_PAGE_LENGTH]]
        choices: list[GameChoice] = []
        for played in shown:
            group = played.group
            cells = [f"{group.completed} of {group.runs}", str(group.fewest_moves or "none"), str(group.best_score)]
            choices.append(Choice(group.label, Goto(partial(self._runs, played)), cells))
        if len(groups) > _PAGE_LENGTH:
            choices.append(Choice("Older", Goto(partial(self.groups, offset + _PAGE_LENGTH))))
        rates = Table(reports.GROUP_COLUMNS, [reports.group_cells(played.group) for played in shown])
        choices.append(_more("Rates and times", [rates, reports.ROUNDING]))
        latest = shown[0].progress(self._archive.runs_like(groups[0].likeness, reports.PLOTTED_RUNS))[:1]
        columns = ("Game", "Finished", "Fewest moves", "Best score")
        return Page("History", [f"Last played: {shown[0].group.label}.", *latest], choices, columns)

    def _runs(self, played: AsPlayed, offset: int = 0) -> GamePage:
        group = played.group
        runs = self._archive.runs_like(group.likeness, _PAGE_LENGTH + 1, offset)
        columns: dict[str, Callable[[Summary], object]] = {
            "Result": lambda run: reports.outcome_word(run.outcome),
            "Moves": played.moves,
            **({"Undos": played.undos} if played.can_undo else {"Score": lambda run: run.score}),
            **({"Time": lambda run: duration(run.elapsed_ms)} if played.is_timed else {}),
        }
        choices: list[GameChoice] = [
            Choice(reports.run_cells(run)[1], Goto(partial(self._run, run)), [str(of(run)) for of in columns.values()])
            for run in runs[:_PAGE_LENGTH]
        ]
        if len(runs) > _PAGE_LENGTH:
            choices.append(Choice("Older", Goto(partial(self._runs, played, offset + _PAGE_LENGTH))))
        return Page(group.label, [reports.bests(group), *played.progress(runs)], choices, ("Started (UTC)", *columns))

    def _run(self, run: Summary) -> GamePage:
        document = self._archive.find(run.id)
        choices: list[GameChoice] = [Choice("Mark it for a comparison", Mark(run.id))]
        if self.marked not in (None, run.id):
            comparison = reports.comparison(self._archive.find(self.marked), document)
            choices.insert(0, _more("Compare it with the marked run", comparison))
        if not known_rules(document):
            return Page(f"Run {run.id}", reports.details(document, self._archive), choices)
        record = from_document(document)
        choices.insert(0, _more("How the score adds up", reports.scoring(record)))
        choices.insert(0, Choice("Watch the replay", Watch(record)))
        return Page(f"Run {run.id}", self._report(record), choices)


def _more(title: str, blocks: list[Block]) -> GameChoice:
    return Choice(title, Goto(lambda: Page(title, blocks)))
