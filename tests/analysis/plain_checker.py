"""The rule of reaction, read off docs/fairness.md and asked state by state. It shares only the engine with `check`."""

from functools import cache

from tiltmaze_tui.analysis.fairness.exhaustive import ExhaustiveProof
from tiltmaze_tui.engine.inputs import MOVES, Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import start, tick


class PlainChecker:
    """A state is a world and a resting ball. By ticks, a wait lasts one tick."""

    def __init__(self, level, by_ticks=False):
        self.room, self.wait = Room(level), 1 if by_ticks else 10
        self.after, self.survives = cache(self._after), cache(self._survives)
        opening = start(self.room)
        self.states = found = [(opening.world, opening.ball)]
        known = set(found)
        for state in found:
            fresh = {after[:2] for _, after, _ in self.after(self.room, state) if after[2] == "playing"} - known
            known |= fresh
            found += sorted(fresh, key=repr)

    def _after(self, room, state):
        """Each input, with the world, ball and status that it leads to, and the ticks that it takes."""
        results = []
        for key in (*MOVES, Input.WAIT):
            now = start(room)._replace(world=state[0], ball=state[1])
            ticks = self.wait if key is Input.WAIT else 10
            for number in range(ticks):
                now = tick(now, Input.NOTHING if number else key)[0]
            if key is Input.WAIT or now.moves:
                results.append((key, (now.world, now.ball, now.status), ticks))
        return results

    def _survives(self, room, state, ticks):
        return ticks <= 0 or any(
            after[2] == "completed" or (after[2] == "playing" and self.survives(room, after[:2], ticks - took))
            for _, after, took in self.after(room, state)
        )

    def is_clear(self, room, after):
        longest = max((timer.left for timer in after[0].warnings()), default=0)
        return after[2] == "completed" or (after[2] == "playing" and self.survives(room, after[:2], longest + 20))

    def can_finish(self):
        winning, grown = set(), True
        while grown:
            size = len(winning)
            for state in reversed(self.states):
                results = self.after(self.room, state)
                if any(
                    after[2] == "completed" or (after[2] == "playing" and after[:2] in winning)
                    for _, after, _ in results
                ):
                    winning.add(state)
            grown = len(winning) > size
        return winning

    def spreading(self, world):
        return {trap for _, trap in self.room.standing_hazards(world)}

    def too_new(self, world):
        young = (t for t in world.warnings() if self.room.level.traps[t.device].warning_ms - 20 * t.left < 220)
        return [timer for timer in young if timer.device not in self.spreading(world)]

    def is_unfair(self, state, key, after, ticks):
        world, cell = state[0], after[1].cell
        if self.is_clear(self.room, after) or world.killer_at(cell) is not None:
            return False
        later = self.room.elapse(self.room.act(*state, key).world, cell, ticks)[0]
        new = self.too_new(world) + [timer._replace(left=timer.left + ticks) for timer in self.too_new(later)]
        old = [timer.left for timer in world.warnings() if cell in timer.cells and timer not in new]
        if not new or (old and all(min(old) <= timer.left for timer in new if cell in timer.cells)):
            return False

        def is_clear_without(traps, world):
            room = self.room.numbed(traps)
            return any(k is key and self.is_clear(room, a) for k, a, _ in self.after(room, (world, state[1])))

        blamed, water = {timer.device for timer in new}, self.spreading(world)
        drowned = water and is_clear_without(water, world.without(water)._replace(hot=world.hot))
        return is_clear_without(blamed, world.without(blamed)) and not drowned

    def is_fair(self):
        return not any(self.is_unfair(s, *result) for s in self.can_finish() for result in self.after(self.room, s))


def compared(level, by_ticks):
    """Whether the room is fair, once both searches have met the same states and given the same verdict."""
    proof = ExhaustiveProof(Room(level), by_ticks, 10**5)
    plain = PlainChecker(level, by_ticks)
    reached = [proof.space.whole(state) for layer in proof.layers for state in layer.tolist()]
    assert set(reached) == {(world, ball.cell) for world, ball in plain.states}
    fair = plain.is_fair()
    assert fair == (not list(proof.problems())), level
    return fair
