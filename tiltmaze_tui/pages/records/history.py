"""The pages of results and records."""

from functools import partial

from ...english import counted
from ...game.game import Game
from ...game.input.commands import WatchRun
from ...game.levels import daily
from ...records.record import Record
from ...storage.runs.record_json import RunSummary, from_document, known_rules, summary_of
from .. import campaign_map
from ..clear_pages import watch_par
from ..page import MOST_CHOICES, Block, Choice, Heading, OpenPage, Page, Table
from ..page_commands import GameChoice, GamePage, MarkForComparison, leads_to
from . import reports
from .rooms import ATTEMPT_COLUMNS, ROOM_COLUMNS, PlayedRoom, attempt_cells

_ROWS_DRAWN = 30
_ROWS_READ_OUT = MOST_CHOICES - 2  # beside "Older" and "Rates and times"


class HistoryPages:
    def __init__(self, game: Game) -> None:
        self._game, self._store = game, game.context.store
        self._rows = _ROWS_DRAWN if game.context.capabilities.draws else _ROWS_READ_OUT
        self.marked: str | None = None  # one of two runs to be compared

    def _report(self, record: Record) -> list[Block]:
        game, levels = record.conditions.game, record.conditions.levels[: len(record.logs)]
        pars = self._game.context.tasks.result_now("Finding par", partial(reports.pars_of, record), key=(game, levels))
        return reports.results(record, self._store, pars)

    def results(self) -> GamePage:
        self._game.context.await_records()
        record = self._game.latest_record()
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
            Choice("Records", OpenPage(self.overview)),
        ]
        cleared = self._game.last_room if not self._game.session.run.begun else self._game.session.playlist
        if (
            cleared
            and record.outcome == "completed"
            and record.conditions.levels == (cleared.level,)
            and cleared.level.is_room
        ):
            choices.append(watch_par(cleared))
        return Page("Results", blocks, choices)

    def overview(self) -> GamePage:
        game, blocks = self._game, list[Block]()
        for progress in campaign_map.progress_in_the_campaigns(game):
            blocks.append(Heading(f"{progress.rooms[0].playlist.pack.title}: {progress.stars_in_words()}."))
            if game.context.capabilities.draws or progress.share_of_the_stars():
                blocks.append(progress.bars_by_world())
        days = daily.totals(self._store.finished_days(), game.context.clock.today())
        return Page("Records", [*blocks, Heading(f"Dailies: {days}.")], [leads_to("Every room played", self.rooms)])

    def rooms(self, offset: int = 0) -> GamePage:
        self._game.context.await_records()
        played = self._game.progress.played_rooms()[offset:]
        if not played:
            return Page("Rooms played", ["No runs have been stored yet."])
        shown = [PlayedRoom(each, self._store) for each in played[: self._rows]]
        key = ("pars", *(room.room for room in shown if room.totals.fewest_moves), len(shown), played[0])
        pars = self._game.context.tasks.result_now("Finding par", lambda: [room.find_par() for room in shown], key)
        choices: list[GameChoice] = [
            Choice(room.name, OpenPage(partial(self._attempts, room)), room.cells(target)[1:])
            for room, target in zip(shown, pars, strict=True)
        ]
        if len(played) > self._rows:
            choices.append(leads_to("Older", self.rooms, offset + self._rows))
        return Page("Rooms played", (), choices, ROOM_COLUMNS)

    def _attempts(self, room: PlayedRoom, offset: int = 0) -> GamePage:
        runs, choices = room.attempts(self._rows + 1, offset), list[GameChoice]()
        for run in runs[: self._rows]:
            started, *cells = attempt_cells(run)
            choices.append(Choice(started, OpenPage(partial(self._run, summary_of(run))), cells))
        if len(runs) > self._rows:
            choices.append(leads_to("Older", self._attempts, room, offset + self._rows))
        rates = Table(reports.GROUP_COLUMNS, list(map(reports.group_cells, room.groups())))
        choices.append(_more("Rates and times", [rates, reports.ROUNDING]))
        return Page(room.name, room.progress(runs), choices, ATTEMPT_COLUMNS)

    def _run(self, run: RunSummary) -> GamePage:
        document, title = self._store.find(run.id), f"Run of {reports.local_time(run.started_at)}"
        choices: list[GameChoice] = [Choice("Mark it for a comparison", MarkForComparison(run.id))]
        if self.marked not in (None, run.id):
            comparison = reports.comparison(self._store.find(self.marked), document)
            choices.insert(0, _more("Compare it with the marked run", comparison))
        if not known_rules(document):
            return Page(title, reports.details(document, self._store), choices)
        record = from_document(document)
        choices.insert(0, _more("How the score adds up", reports.scoring(record)))
        choices.insert(0, Choice("Watch the replay", WatchRun(record)))
        return Page(title, self._report(record), choices)


def _more(title: str, blocks: list[Block]) -> GameChoice:
    return Choice(title, OpenPage(lambda: Page(title, blocks)))
