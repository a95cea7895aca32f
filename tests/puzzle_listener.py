"""A player who learns a puzzle of marbles and gates from speech, and solves it by the rules that its help gives."""

import re
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from tests.listeners import Lost, cells_heard, whole
from tests.piece_listener import PieceListener

_WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_MOST_MOVES = 80


class Position(NamedTuple):
    ball: tuple
    marbles: frozenset
    open_gates: frozenset


@dataclass
class HeardRoom:
    floor: set
    finish: tuple
    gates: dict  # the letter, by cell
    plates: dict
    held: set  # the letters of the gates that shut again

    def after(self, position, way):
        """The piece in front rolls first, and then the gates follow their plates."""
        down, across = _WAYS[way]
        shut = {cell for cell, letter in self.gates.items() if letter not in position.open_gates}
        ball, taken = position.ball, {position.ball, *position.marbles}
        for cell in sorted(taken, key=lambda cell: -(cell[0] * down + cell[1] * across)):
            target, is_ball = (cell[0] + down, cell[1] + across), cell == position.ball
            if target in self.floor - shut - taken and (is_ball or target != self.finish):
                taken = taken - {cell} | {target}
                ball = target if is_ball else ball
        open_gates = {letter for letter in self.gates.values() if self._is_open(letter, taken, position.open_gates)}
        return Position(ball, frozenset(taken - {ball}), frozenset(open_gates))

    def _is_open(self, letter, taken, open_before):
        pressed = all(cell in taken for cell, own in self.plates.items() if own == letter)
        propped = any(cell in taken for cell, own in self.gates.items() if own == letter)
        return pressed or (letter in open_before and (propped or letter not in self.held))

    def first_move(self, position):
        queue, seen = deque([(position, None)]), {position}
        while queue:
            position, first = queue.popleft()
            if position.ball == self.finish:
                return first
            for way in _WAYS:
                if (after := self.after(position, way)) not in seen:
                    seen.add(after)
                    queue.append((after, first or way))
        raise Lost("the room as it was heard has no solution")


def learn_room(board):
    """From the one key that reads it all."""
    heard = cells_heard(board)

    def places(kind):
        found = {place: re.search(rf"{kind} ?([a-z]?)", what) for place, what in heard.items()}
        return {place: letter[1].upper() for place, letter in found.items() if letter}

    if not places("finish"):
        raise Lost(f"heard no room in {board!r}")
    held = set(re.findall(r"Gate ([A-Z]): Shut\. [^.]*\. Must be held", " ".join(board.split())))
    return HeardRoom(set(heard), *places("finish"), places("gate"), places("plate"), held)


def finish_puzzle(hear, opening):
    """Each move is planned from the position as it was last heard. Gives the words that end the room."""
    room, listener = learn_room(whole(hear, "v")), PieceListener()
    listener.hear(opening)
    for _ in range(_MOST_MOVES):
        places, _, open_gates = listener.position
        marbles = frozenset(cell for name, cell in places.items() if name != "ball")
        speech = hear(room.first_move(Position(places["ball"], marbles, frozenset(open_gates))))
        if "cleared in" in speech.lower():
            return speech
        listener.hear(speech)
    raise Lost(f"did not reach the finish, and last heard {speech!r}")
