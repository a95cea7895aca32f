"""Finding out about a level, which costs no move: the answers, and which thing and row were last chosen."""

from typing import assert_never

from ...engine.grid import OPEN, Place, beside
from ...engine.inputs import STEPS
from ...engine.world.things import Thing
from ...english import with_spaces
from ...game.input.commands import PickThing, Query, Question, ReadColumn, ReadRow
from ...view.snapshot import Scorecard, View
from ...view.sound_cues import beacon
from ...view.speech import cells, lines, things
from ...view.speech.changes import places
from ...view.speech.overview import overview
from ...view.speech.status import status
from ...view.speech.things import Landmark
from ...view.speech.words import SpeechOptions, nearest
from ..modes import MovingCursor
from ..narration.announcement import Announcement
from ..reply import Reply, says


def about(view: View, target: Place | Thing, speech: SpeechOptions) -> Announcement:
    """A thing, or a cell and the thing that is on it or aimed at it."""
    if isinstance(target, Thing):
        return Announcement(things.describe(view, Landmark(target, target.cells), speech), picked=target.id)
    hazard, mark = view.hazards.get(target), view.mark_at(target)
    thing = next(iter(view.things_at(target)), hazard.thing if hazard else view.thing(mark.thing) if mark else None)
    label = cells.label(view, target, speech)
    return (
        Announcement(with_spaces(label, things.workings(view, thing, speech)), picked=thing.id)
        if thing
        else Announcement(label)
    )


class BoardQueries:
    def __init__(self) -> None:
        self._chosen: Landmark | None = None
        self._chosen_from: Place | None = None
        self._origin: tuple[View, Place] | None = None
        self._row: tuple[Place, int] | None = None  # where the ball was, and the row last read

    def origin(self, view: View) -> Place | None:
        """The cell of the thing last stepped to, until anything changes. The review cursor begins there."""
        return self._origin[1] if self._origin and self._origin[0] == view else None

    def forget_origin(self) -> None:
        self._origin = None

    def answer(
        self, question: Question, view: View, card: Scorecard, speech: SpeechOptions, cursor: Place | None = None
    ) -> Reply:
        match question:
            case PickThing(target):
                return Reply(self.pick(view, target, speech))
            case ReadRow(row):
                return self.read_row(view, row, speech)
            case ReadColumn(column):
                return says(lines.read_column(view, column, speech))
            case Query.STATUS:
                return says(status(view, card))
            case Query.LOOK:
                return says(cells.look(view, speech, cursor or self.origin(view)))
            case Query.PLACES:
                return says(places(view, speech))
            case Query.FINISH:
                self._chosen, self._chosen_from = Landmark(None, (view.finish,)), view.ball
                return says(cells.finish_lies(view, speech))
            case Query.OVERVIEW:
                return says(overview(view, speech))
            case Query.THINGS:
                return says(things.list_of_things(view, speech))
            case Query.NEXT_THING | Query.PREVIOUS_THING:
                reply, origin = self._step(view, 1 if question is Query.NEXT_THING else -1, speech), self.origin(view)
                return reply._replace(mode=MovingCursor(origin)) if cursor and origin else reply
            case Query.NEXT_ROW | Query.PREVIOUS_ROW:
                last = self._row[1] if self._row and self._row[0] == view.ball else view.ball[0]
                row = max(1, min(view.ground.height, last + (1 if question is Query.NEXT_ROW else -1)))
                return self.read_row(view, row, speech)
            case Query.SOUND:
                spot = self.chosen(view)
                return self._tell(view, spot, speech)._replace(sounds=beacon(view.ball, spot.cells or [view.ball]))
            case _:
                assert_never(question)

    def read_row(self, view: View, row: int, speech: SpeechOptions) -> Reply:
        self._row = view.ball, row
        return says(lines.read_row(view, row, speech))

    def pick(self, view: View, target: Place | str, speech: SpeechOptions) -> Announcement:
        """Choose the thing with this id or on this cell, and say what it is."""
        if isinstance(target, str):
            thing = view.thing(target)
            self.choose(view, target)
            return about(view, thing, speech) if thing else Announcement("It has gone.")
        said = about(view, target, speech)
        self.choose(view, said.picked, target)
        return said

    def choose(self, view: View, thing: str | None, near: Place | None = None) -> None:
        fitting = [spot for spot in things.landmarks(view) if spot.thing and spot.thing.id == thing]
        self._chosen = next((spot for spot in fitting if near in spot.cells), fitting[0] if fitting else None)
        self._chosen_from = view.ball

    def chosen(self, view: View) -> Landmark:
        """As it is now. The finish, if nothing is chosen or the thing has gone."""
        if self._chosen and (was := self._chosen.thing):
            for spot in things.landmarks(view):
                if spot.thing and spot.thing.id == was.id and (not was.links or spot.cells == self._chosen.cells):
                    return spot
        return Landmark(None, (view.finish,))

    def destinations(self, view: View) -> set[Place]:
        """Onto the chosen thing if it is to be stood on, and else beside it."""
        thing, places = self.chosen(view)
        onto = {place for place in places if view.ground.at(place) in OPEN}
        if onto and (thing is None or not (thing.traits or thing.loose)):
            return onto
        return {beside(place, key) for place in places for key in STEPS} - set(places)

    def _step(self, view: View, by: int, speech: SpeechOptions) -> Reply:
        """The order is by distance, so after a move it begins again from the nearest."""
        spots = things.landmarks(view)
        going_on = self._chosen is not None and self._chosen_from == view.ball
        index = (spots.index(self.chosen(view)) + by if going_on else min(0, by)) % len(spots)
        self._chosen, self._chosen_from = spots[index], view.ball
        self._origin = (view, nearest(view.ball, spots[index].cells)) if spots[index].cells else None
        return self._tell(view, spots[index], speech)

    @staticmethod
    def _tell(view: View, spot: Landmark, speech: SpeechOptions) -> Reply:
        return Reply(Announcement(things.describe(view, spot, speech), picked=spot.thing and spot.thing.id))
