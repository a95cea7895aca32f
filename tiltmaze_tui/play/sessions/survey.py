"""Finding out about a level, which costs no move: the answers, and which thing and row were last chosen."""

from typing import assert_never

from ...engine.grid import OPEN, Place, beside
from ...engine.inputs import STEPS
from ...engine.traps.things import GATE, Thing
from ...view.cues import beacon
from ...view.frame import Scorecard, View
from ...view.speech import cells, things
from ...view.speech.overview import overview
from ...view.speech.status import status
from ...view.speech.things import Spot
from ...view.speech.words import Manner, sentence
from ..commands import Ask
from ..reply import Reply, Said, says


def about(view: View, target: Place | Thing, manner: Manner) -> Said:
    """A thing, or a cell and the thing that is on it or aimed at it."""
    if isinstance(target, Thing):
        return Said(things.describe(view, Spot(target, target.cells), manner), picked=target.id)
    hazard, mark = view.hazards.get(target), view.mark_at(target)
    thing = next(iter(view.things_at(target)), hazard.thing if hazard else view.thing(mark.thing) if mark else None)
    label = cells.label(view, target, manner)
    return Said(sentence(label, things.workings(view, thing, manner)), picked=thing.id) if thing else Said(label)


class Survey:
    def __init__(self) -> None:
        self._chosen: Spot | None = None
        self._chosen_from: Place | None = None
        self._row: tuple[Place, int] | None = None  # where the ball was, and the row last read

    def answer(self, question: Ask, view: View, card: Scorecard, manner: Manner) -> Reply:
        match question:
            case Ask.STATUS:
                return says(status(view, card))
            case Ask.LOOK:
                return says(cells.look(view, manner))
            case Ask.FINISH:
                self._chosen, self._chosen_from = Spot(None, (view.finish,)), view.ball
                return says(cells.finish_lies(view, manner))
            case Ask.OVERVIEW:
                return says(overview(view, manner))
            case Ask.THINGS:
                return says("\n".join(things.describe(view, spot, manner) for spot in things.spots(view)))
            case Ask.NEXT_THING | Ask.PREVIOUS_THING:
                return self._step(view, 1 if question is Ask.NEXT_THING else -1, manner)
            case Ask.NEXT_ROW | Ask.PREVIOUS_ROW:
                last = self._row[1] if self._row and self._row[0] == view.ball else view.ball[0]
                row = max(1, min(view.ground.height, last + (1 if question is Ask.NEXT_ROW else -1)))
                return self.read_row(view, row, manner)
            case Ask.SOUND:
                spot = self.chosen(view)
                return self._tell(view, spot, manner)._replace(sounds=beacon(view.ball, spot.cells or [view.ball]))
            case _:
                assert_never(question)

    def read_row(self, view: View, row: int, manner: Manner) -> Reply:
        self._row = view.ball, row
        return says(cells.read_row(view, row, manner))

    def choose(self, view: View, thing: str | None, near: Place | None = None) -> None:
        fitting = [spot for spot in things.spots(view) if spot.thing and spot.thing.id == thing]
        self._chosen = next((spot for spot in fitting if near in spot.cells), fitting[0] if fitting else None)
        self._chosen_from = view.ball

    def chosen(self, view: View) -> Spot:
        """As it is now. The finish, if nothing is chosen or the thing has gone."""
        if self._chosen and (was := self._chosen.thing):
            for spot in things.spots(view):
                if spot.thing and spot.thing.id == was.id and (not was.links or spot.cells == self._chosen.cells):
                    return spot
        return Spot(None, (view.finish,))

    def destinations(self, view: View) -> set[Place]:
        """Onto the chosen thing if it is to be stood on, and else beside it."""
        thing, places = self.chosen(view)
        onto = {place for place in places if view.ground.at(place) in OPEN}
        if onto and (thing is None or thing.links or thing.kind == GATE):
            return onto
        return {beside(place, key) for place in places for key in STEPS} - set(places)

    def _step(self, view: View, by: int, manner: Manner) -> Reply:
        """The order is by distance, so after a move it begins again from the nearest."""
        spots = things.spots(view)
        going_on = self._chosen is not None and self._chosen_from == view.ball
        index = (spots.index(self.chosen(view)) + by if going_on else min(0, by)) % len(spots)
        self._chosen, self._chosen_from = spots[index], view.ball
        return self._tell(view, spots[index], manner)

    @staticmethod
    def _tell(view: View, spot: Spot, manner: Manner) -> Reply:
        return Reply(Said(things.describe(view, spot, manner), picked=spot.thing and spot.thing.id))
