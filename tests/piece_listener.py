"""A listener who keeps a puzzle's position from its sentences alone."""

import re

_KINDS = "marble|bubble|puck"
_NUMBERS = r"\d(?:(?:, | and )\d)*"


class PieceListener:
    def __init__(self):
        self.places, self.down, self.open = {}, set(), set()

    def hear(self, speech):
        """Raises KeyError where a row or column alone is given for something whose place is unknown."""
        for said in re.split(r"(?<=\.)\s+", " ".join(speech.split()).replace(" A, ", " A ")):
            if re.match(r"(Room|Level) \d+ of \d+|Restarted", said):
                self.places, self.down, self.open = {}, set(), set()
            elif ball := re.fullmatch(r"Row (\d+), column (\d+)\.", said):
                self.places["ball"] = int(ball[1]), int(ball[2])
            elif move := re.fullmatch(rf"(?i)({_KINDS})s? ({_NUMBERS}) (?:to|at|is back at) (.*)\.", said):
                for number in re.findall(r"\d", move[2]):
                    self._move(f"{move[1].lower()}-{number}", dict(re.findall(r"(row|column) (\d+)", move[3])))
            elif gone := re.match(rf"(?i)({_KINDS}) (\d) (plugs|is lost)", said):
                del self.places[f"{gone[1].lower()}-{gone[2]}"]
            elif plate := re.match(r"Plate (\w+) (pressed|released)", said):
                (self.down.add if plate[2] == "pressed" else self.down.remove)(plate[1])
            elif gate := re.match(r"Gate (\w) (opens?|shuts\.)", said):
                (self.open.remove if gate[2] == "shuts." else self.open.add)(gate[1])

    def _move(self, piece, axes):
        row = int(axes["row"]) if "row" in axes else self.places[piece][0]
        self.places[piece] = row, int(axes["column"]) if "column" in axes else self.places[piece][1]

    @property
    def position(self):
        return self.places, self.down, self.open


def position_in(view):
    """The same, as the engine has it."""
    places = {"ball": view.ball} | {piece.id: piece.cells[0] for piece in view.loose}
    down = {f"{thing.label.upper()}{thing.number or ''}" for thing in view.things if thing.state == "down"}
    return places, down, {thing.label.upper() for thing in view.things if thing.state == "open"}
