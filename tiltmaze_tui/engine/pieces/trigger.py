"""The trigger, which sets off one trap or several."""

from collections.abc import Iterator, Sequence

from ...english import capital, listed
from ..world.device import Device
from ..world.state import MutableWorld, World
from ..world.things import PixelArt, Thing, ThingState
from .piece import LegendText, PieceLetters, Switch, Wording

_READY = PixelArt(
    """
    ........  ......  ....
    ........  ......  ....
    ........  ..lb..  .bb.
    ...ll...  ..bb..  bbbb
    ..lbbb..  .bbbb.
    ..bbbb..  .dddd.
    .bbbbbb.
    .dddddd.
    """,
)
_USED = PixelArt(
    """
    ........  ......  ....
    ........  ......  ....
    ........  ......  ....
    ........  ......  dddd
    ........  ......
    ........  .dddd.
    ........
    .dddddd.
    """,
    takes_link_hue=False,
)


class Trigger(Switch):
    kind = "trigger"
    behaviour = "sets a trap off when the ball, a marble or a hazard touches it"
    faces = ("TRIGGER", "TRIG", "(")
    sample = "(a)"

    def switch_things(
        self, blank: Thing, worked: Sequence[Device], world: World, ball: int, begun: bool
    ) -> Iterator[Thing]:
        live, weights = [trap for trap in worked if not trap.spent(world)], MutableWorld(world, ball)
        # Before the first tick, a ball that starts on a trigger has not pressed it.
        pressed = begun and any(weights.pressed(trap.switches, trap.index) for trap in live)
        state: ThingState = "pressed" if pressed else "armed" if live else "spent"
        yield blank._replace(id=f"{self.kind}-{blank.label}", cells=worked[0].places(worked[0].switches), state=state)

    def name(self, thing: Thing) -> str:
        return "used trigger" if thing.state == "spent" else super().name(thing)

    def status(self, thing: Thing, wording: Wording) -> str:
        if thing.state == "spent":
            return ""
        traps, acts = wording.worked_by(thing), []
        for trap in traps:
            assert trap.traits is not None
            title = wording.title(trap)
            act = f"{trap.traits.words.set_off} {f'the {title}' if title == trap.kind else title}"
            if act not in acts:
                acts.append(act)
        link = f"{capital(listed(acts))}." if len(acts) < 3 else f"Sets off {len(traps)} traps."
        return f"Pressed. {link}" if thing.state == "pressed" else link

    def letters(self, thing: Thing) -> PieceLetters:
        if thing.state == "spent":
            return PieceLetters(("USED", "."), "spent", ends="..")
        return PieceLetters(self.faces, ends="()")

    def pixels(self, thing: Thing) -> PixelArt:
        return _USED if thing.state == "spent" else _READY

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        if thing.state == "spent":
            yield LegendText("does no more", "used trigger", f".{thing.label}.")
            return
        for trap in wording.worked_by(thing):
            assert trap.traits is not None
            gist = f"{trap.traits.words.set_off} {trap.kind}"
            yield LegendText(
                gist, f"trigger: {trap.traits.words.set_off} the {trap.kind} that has its letter", f"({thing.label})"
            )
