"""What undo does, which is more than one step for a stranded ball and after a restart."""

from ...engine.inputs import Input
from ..input.commands import Action
from ..reply import Reply
from ..run_manager import RunManager
from ..sessions.room import RoomSession


def obey(runs: RunManager, action: Action) -> Reply:
    session = runs.session
    if action is Action.REDO:
        return Reply(session.retrace(Input.REDO))
    if not isinstance(session, RoomSession):
        return Reply(session.retrace(Input.UNDO))
    # A program that sends undo counts on one step, and has `rewind` for more.
    is_stranded = session.stranded and session.state.status == "playing" and runs.context.capabilities.keys
    if action is Action.REWIND or is_stranded:
        return runs.run_task("Looking back", session.rewind_search(), lambda found: Reply(session.rewind(found)), True)
    if not session.run.counter.timeline.past and runs.can_undo_the_restart:
        return runs.undo_the_restart()
    return Reply(session.retrace(Input.UNDO))
