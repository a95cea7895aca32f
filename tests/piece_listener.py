"""A listener who keeps a puzzle's position from its sentences alone."""

import re

_PIECE = r"(?i:(marble|bubble|puck))(?: (\d))?"


class PieceListener:
    def __init__(self):
        self.places, self.down, self.open = {}, set(), set()

    def hear(self, speech):
        for said in re.split(r"(?<=\.)\s+", " ".join(speech.split()).replace(" A, ", " A ")):
            if re.match(r"(Room|Level) \d+ of \d+|Restarted", said):
                self.places, self.down, self.open = {}, set(), set()
            elif ball := re.fullmatch(r"R(\d+)C(\d+)\.", said):
                self.places["ball"] = int(ball[1]), int(ball[2])
            elif move := re.fullmatch(rf"{_PIECE}(?:,| is back at)? R(\d+)C(\d+)\.", said):
                self.places[f"{move[1].lower()}-{move[2] or 1}"] = int(move[3]), int(move[4])
            elif gone := re.match(rf"{_PIECE} (plugs|is lost)", said):
                del self.places[f"{gone[1].lower()}-{gone[2] or 1}"]
            elif plate := re.match(r"Plate (\w+) (pressed|released)", said):
                (self.down.add if plate[2] == "pressed" else self.down.remove)(plate[1])
            elif gate := re.match(r"Gate (\w) (opens?|shuts\.)", said):
                (self.open.remove if gate[2] == "shuts." else self.open.add)(gate[1])
                if said.endswith("for good."):
                    self.down = {plate for plate in self.down if plate[0] != gate[1]}

    @property
    def position(self):
        return self.places, self.down, self.open


def position_in(view):
    """The same, as the engine has it. The plates of a gate that is open for good no longer count."""
    places = {"ball": view.ball} | {piece.id: piece.cells[0] for piece in view.loose}
    for_good = {thing.label for thing in view.things if thing.state == "open" and thing.numbers.lasts_ms is None}
    down = [thing for thing in view.things if thing.state == "down" and thing.label not in for_good]
    open_gates = {thing.label.upper() for thing in view.things if thing.state == "open"}
    return places, {f"{plate.label.upper()}{plate.number or ''}" for plate in down}, open_gates
