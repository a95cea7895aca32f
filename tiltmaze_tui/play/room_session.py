"""An attempt at a trap room, at either pace."""

from ..engine.events import Event
from ..engine.inputs import JUMPS, MOVES, Input
from ..engine.traps.simulation import RoomState, turn
from ..engine.traps.timing import BEAT
from ..proofs.explorer import Explorer, Node, OutOfBudget
from ..proofs.inquest import Inquest, hold_inquest
from ..view import sentences
from ..view.danger import danger, ways_changed
from ..view.frame import view_of
from ..view.words import capital, counted, sentence
from . import stranding
from .clock import HeldKeys, Metronome
from .courses import Course, par, stars
from .run import Run
from .session import Said, Session
from .surroundings import Surroundings

_STALL = 3  # a call this many ticks late is a stall, not a late timer
_AFTERMATH_MS = 400  # the fatal frame stays this long, and a late key still counts as the reaction
_STRANDED_TURN_SLICE = 150  # states searched before a turn is answered; the rest follows between keys
_STRANDED_SLICE = 8  # states searched in each live tick, so that none is late


class RoomSession(Session):
    def __init__(self, course: Course, run: Run, around: Surroundings, taken_up: bool = False) -> None:
        super().__init__(course, run, around, taken_up)
        self.live = run.conditions.pace == "live"
        self.sounds: list[str] = []  # of warnings that have begun, until a front end takes them
        self.inquest: Inquest | None = None
        self.replay_at: float | None = None  # when the death replay is due
        self._watch = stranding.StrandWatch(None if taken_up else self.state)
        self._metronome: Metronome | None = None  # None while live play waits for a key
        self._keys: list[Input] = []
        self._last_key = Input.NOTHING
        self._died_at = 0.0
        self._shifted = False  # the ground has just changed, which a trap may answer in the next tick
        self._told = view_of(self.state)  # the room as it was last spoken of
        self._guide: Explorer | None = None
        self._advice: dict[Node, Input] = {}
        self._late_ticks: int | None = None

    @property
    def state(self) -> RoomState:
        assert isinstance(self.run.state, RoomState)
        return self.run.state

    @property
    def running(self) -> bool:
        return self._metronome is not None

    def _best_text(self) -> str:
        conditions = self.run.conditions
        if conditions.likeness != self._best_for:
            group = self.around.archive.group_of(conditions)
            self._best_for, self._best = conditions.likeness, (group and group.fewest_moves) or 0
        target = par("traps", self.course.level)
        return f"Best {self._best or 'none'}" + (f", par {target}" if target else "")

    def situation(self) -> str:
        view = view_of(self.state)._replace(pace=self.run.conditions.pace)
        stranded = f"Stranded: no way to the finish is left. {self.ways_on()}" if self._watch.stranded else ""
        threat = danger(view)
        return sentence(threat, stranded, sentences.position(view, self.around.brief or bool(threat or stranded)))

    def opening(self) -> str:
        if self.around.front == "screen":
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
            self._watch.look(
                self.state, stranding.STATE_BUDGET if self.around.front == "pipe" else _STRANDED_TURN_SLICE
            )
            self.save()
            return self._report(events, key)
        if self.running or not repeat:
            self._start_ticking()
            # Two keys can arrive within one tick. The first is played, and the newest waits.
            self._keys[1:] = [key]
        return None

    def _tick(self, key: Input) -> tuple[Event, ...]:
        if self.state.status != "playing":
            return ()
        self._away = False
        events = self.run.feed(key)
        state = self.state
        if state.status == "playing":
            self.sounds += [state.room.traps[timer[2]].traits.sound for timer in state.room.fresh_warnings(state.world)]
        else:
            self._metronome = None
        if state.status == "dead":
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
            or state.waiting is not Input.NOTHING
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
        stalled, heard, was_stranded = (
            metronome.owed() >= self._ticks_to_next_change() + _STALL,
            len(self.sounds),
            self._watch.stranded,
        )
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
        warned = len(self.sounds) > heard and danger(view_of(self.state)).startswith("Danger")
        self._shifted = shifted = self.state.world.ground != ground
        return (
            self._report(events, self._last_key)
            if events or warned or shifted or self._watch.stranded != was_stranded
            else None
        )

    def _report(self, events: list[Event], key: Input) -> Said:
        if self.state.status != "playing":
            return self.ended()
        blocked = next((f"{capital(event.obstacle)} blocks {key.word}." for event in events if event.obstacle), "")
        situation = self.situation()
        before, self._told = self._told, view_of(self.state)
        news = sentence(blocked, ways_changed(before, self._told))
        parts = (situation, news) if situation.startswith("Danger") else (news, situation)
        return Said(sentence(*parts), "bad" if self._watch.stranded else "text")

    def looks(self) -> object:
        """Equal for two moments that are drawn alike."""
        world = self.state.world
        return self.state.cell, stranding.layout(self.state), world.hot, [timer[2:] for timer in world.warnings()]

    def _died(self) -> None:
        self.inquest = hold_inquest(self.run.conditions.opening(), self.run.inputs, self.live)
        self._died_at, self._late_ticks = self.around.clock.ms(), None
        if self.around.front == "screen" and self.around.settings["death_replay"]:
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
            said = self._hinted(self._next_key() if self.state.status == "playing" else None)
        except OutOfBudget:
            said = Said("This room has too many possibilities to search for a hint.")
        self.hold(False)
        return said

    def _next_key(self) -> Input | None:
        """A player who follows the hints stays on one route, which is searched for once."""
        explorer = self._guide = self._guide or Explorer(self.state.room)
        origin = node = explorer.at_rest(self.state)
        if node is not None and node not in self._advice:
            for key in explorer.solve(node) or ():
                self._advice[node] = key
                node = next(outcome.node for outcome in explorer.outcomes(node) if outcome.key is key)
        return None if origin is None else self._advice.get(origin)

    def travel(self, key: Input) -> Said:
        if self.run.accepts(key):
            self.hold(True)
            self._watch, self.replay_at = stranding.StrandWatch(), None
        said = super().travel(key)
        self._told = view_of(self.state)
        self.hold(False)
        return said

    def feed(self, key: Input) -> tuple[Event, ...]:
        events = super().feed(key)
        if key is Input.REDO and self.state.status == "dead":
            self._died()
        return events
