"""An attempt at a trap room, at either pace."""

from ..engine.inputs import JUMPS, MOVES, Input
from ..engine.observations import Observation
from ..engine.traps.simulation import RoomState, turn
from ..engine.traps.timing import BEAT
from ..proofs import stranding
from ..proofs.explorer import OutOfBudget
from ..proofs.hints import Guide
from ..proofs.inquest import Inquest, hold_inquest
from ..records.standings import stars
from ..view.events import Change, Event, events_of
from ..view.speech import sentences
from ..view.speech.danger import danger, ways_changed
from ..view.speech.words import capital, counted, sentence
from .clock import HeldKeys, Metronome
from .courses import Course, par
from .reply import Said
from .run import Run
from .session import Session
from .surroundings import Surroundings

_STALL = 3  # a call this many ticks late is a stall, not a late timer
_AFTERMATH_MS = 400  # the fatal frame stays this long, and a late key still counts as the reaction
_STRANDED_TURN_SLICE = 150  # states searched before a turn is answered; the rest follows between keys
_STRANDED_SLICE = 8  # states searched in each live tick, so that none is late


class RoomSession(Session):
    def __init__(self, course: Course, run: Run, around: Surroundings, taken_up: bool = False) -> None:
        super().__init__(course, run, around, taken_up)
        self.live = run.conditions.pace == "live"
        self._events: list[Event] = []
        self.inquest: Inquest | None = None
        self.replay_at: float | None = None  # when the death replay is due
        self._watch = stranding.StrandWatch(None if taken_up else self.state)
        self._metronome: Metronome | None = None  # None while live play waits for a key
        self._keys: list[Input] = []
        self._last_key = Input.NOTHING
        self._died_at = 0.0
        self._shifted = False  # the ground has just changed, which a trap may answer in the next tick
        self._guide = Guide(self.state.room)
        self._late_ticks: int | None = None

    @property
    def state(self) -> RoomState:
        assert isinstance(self.run.state, RoomState)
        return self.run.state

    @property
    def running(self) -> bool:
        return self._metronome is not None

    @property
    def stranded(self) -> bool:
        return self._watch.stranded

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _best_text(self) -> str:
        conditions = self.run.conditions
        if conditions.likeness != self._best_for:
            group = self.around.archive.group_of(conditions)
            self._best_for, self._best = conditions.likeness, (group and group.fewest_moves) or 0
        target = par("traps", self.course.level)
        return f"Best {self._best or 'none'}" + (f", par {target}" if target else "")

    def situation(self) -> str:
        view = self.view()
        stranded = f"Stranded: no way to the finish is left. {self.ways_on()}" if self._watch.stranded else ""
        threat = danger(view)
        return sentence(threat, stranded, sentences.position(view, self.around.brief or bool(threat or stranded)))

    def opening(self) -> str:
        if self.around.front.draws:
            return self.introduction()
        return super().opening()

    def hold(self, held: bool) -> None:
        if held:
            self._metronome, self._keys = None, []
        super().hold(held or (self.live and not self.running))

    def go_on(self) -> None:
        if self.live and self.run.begun and self.state.status == "playing":
            self._start_ticking()

    def _start_ticking(self) -> None:
        if self._metronome is None:
            self._metronome = Metronome(self.around.clock, self.run.conditions.speed)

    def move(self, key: Input, repeat: bool = False) -> Said | None:
        if self.state.status == "dead":
            return self._after_death(key, repeat)
        if self.state.status != "playing":
            return self.ended()
        self._last_key = key
        if not self.live:
            events = [event for byte in turn(key) for event in self._tick(byte)]
            self._watch.look(self.state, stranding.STATE_BUDGET if not self.around.front.keys else _STRANDED_TURN_SLICE)
            self.save()
            return self._report(events)
        if self.running or not repeat:
            self._start_ticking()
            # Two keys can arrive within one tick. The first is played, and the newest waits.
            self._keys[1:] = [key]
        return None

    def _tick(self, key: Input) -> list[Event]:
        before = self.state
        if before.status != "playing":
            return []
        self._away = False
        self.run.feed(key)
        events = events_of(before, key, self.state)
        self._events += events
        if self.state.status != "playing":
            self._metronome = None
        if self.state.status == "dead":
            self._died()
        return events

    def ms_to_pump(self) -> float | None:
        if self.replay_at is not None:
            return max(0.0, self.replay_at - self.around.clock.ms())
        if self._metronome is not None:
            return self._metronome.ms_to_next(self._ticks_to_next_change())
        return 0.0 if self._watch.searching and not self.live else None

    def _ticks_to_next_change(self) -> int:
        """Quiet ticks are played in one go when something is next due, which spares an idle game's processor."""
        state = self.state
        if (
            self._keys
            or state.ball.waiting is not Input.NOTHING
            or self._watch.searching
            or self._shifted
            or not state.ticks
        ):
            return 1
        return min([BEAT, *(timer[0] for timer in state.world.timers[:1])])

    def pump(self) -> Said | None:
        """Play the ticks that the clock has counted since the last call."""
        metronome = self._metronome
        if self._watch.searching and not self.live:
            self._watch.look(self.state, _STRANDED_SLICE)
            return Said(self.situation(), "bad") if self._watch.stranded else None
        if metronome is None or metronome.owed() <= 0:
            return None
        stalled, was_stranded = metronome.owed() >= self._ticks_to_next_change() + _STALL, self.stranded
        events: list[Event] = []
        ground = self.state.world.ground
        while self.running and metronome.owed() > 0:
            metronome.take()
            events += self._tick(self._keys.pop(0) if self._keys else Input.NOTHING)
            if stalled and self.state.world.warnings():
                # The player could neither see nor answer a warning during the stall, so it keeps its time.
                metronome.forgive()
        self._watch.look(self.state, _STRANDED_SLICE)
        self.save()
        self._shifted = self.state.world.ground != ground
        kinds = {event.kind for event in events}
        warned = Change.WARNED in kinds and danger(self.view()).startswith("Danger")
        moved = kinds & {Change.STEPPED, Change.JUMPED, Change.BLOCKED, Change.DIED}
        return self._report(events) if moved or warned or self._shifted or self.stranded != was_stranded else None

    def _report(self, events: list[Event]) -> Said:
        if self.state.status != "playing":
            return self.ended()
        blocked = next((event.key for event in events if event.kind is Change.BLOCKED), None)
        situation = self.situation()
        news = sentence(
            f"{capital(self.state.last_failure or '')} blocks {blocked.word}." if blocked else "",
            ways_changed(self.view(), events),
        )
        parts = (situation, news) if situation.startswith("Danger") else (news, situation)
        return Said(sentence(*parts), "bad" if self._watch.stranded else "text")

    def looks(self) -> object:
        """Equal for two moments that are drawn alike."""
        world = self.state.world
        return (
            self.state.ball.cell,
            self.state.room.lasting(world),
            world.hot,
            [timer[2:] for timer in world.warnings()],
        )

    def _died(self) -> None:
        self.inquest = hold_inquest(self.run.conditions.opening(), self.run.inputs, self.live)
        self._died_at, self._late_ticks = self.around.clock.ms(), None
        if self.around.front.draws and self.around.settings["death_replay"]:
            # A jump that is being held may not have begun to repeat yet.
            self.replay_at = self._died_at + (HeldKeys.FIRST_REPEAT_MS if self._last_key in JUMPS else _AFTERMATH_MS)

    def jump_is_held(self) -> None:
        self.replay_at = None

    def _after_death(self, key: Input, repeat: bool) -> Said | None:
        since = self.around.clock.ms() - self._died_at
        if repeat:
            if key in JUMPS:
                self.jump_is_held()
            return None if self.live else self.ended()
        if self.live and key in MOVES and self._late_ticks is None and since < _AFTERMATH_MS:
            self._late_ticks = 1 + int(since / Metronome(self.around.clock, self.run.conditions.speed).interval_ms)
        return self.ended()

    def cause_of_death(self) -> str:
        assert self.inquest is not None
        return self.inquest.sentence(self.live, self._late_ticks)

    def ended(self) -> Said:
        if self.state.status == "dead":
            return Said(sentence(self.cause_of_death(), self.ways_on()), "bad")
        cleared = self.cleared()
        return cleared._replace(text=sentence(cleared.text, super().ended().text))

    def cleared(self) -> Said:
        moves, target = self.state.moves, par("traps", self.course.level)
        won = counted(stars(moves, target), "star")
        text = f"Cleared in {counted(moves, 'move')}" + (f", par {target}: {won}." if target else ".")
        return Said(text, "good", f"Room cleared: {won}")

    def hint(self) -> Said:
        self.hold(True)  # live play waits while the hint is read
        try:
            route = self._guide.route(self.state)
            said = self._hinted(route[0] if route else None)
        except OutOfBudget:
            said = Said("This room has too many possibilities to search for a hint.")
        self.hold(False)
        return said

    def retrace(self, key: Input) -> Said:
        if self.run.accepts(key):
            self.hold(True)
            self._watch, self.replay_at = stranding.StrandWatch(), None
        said = super().retrace(key)
        self.hold(False)
        return said

    def feed(self, key: Input) -> tuple[Observation, ...]:
        events = super().feed(key)
        if key is Input.REDO and self.state.status == "dead":
            self._died()
        return events
