import threading

import pytest

from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.game.input.commands import FollowCorridor, LookAlong, Move
from tiltmaze_tui.game.tasks import StillRunning, TaskRunner


def test_with_no_patience_given_work_runs_at_once_on_the_callers_thread():
    task = TaskRunner().start("", threading.current_thread)
    assert task.is_done() and task.result() is threading.current_thread()


def test_a_fault_is_raised_for_whoever_asks_for_the_result():
    task = TaskRunner(0).start("", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        task.is_done(30) and task.result()


def test_work_with_a_key_is_done_once_unless_it_was_cancelled():
    tasks, go = TaskRunner(0), threading.Event()
    with pytest.raises(StillRunning) as first:
        tasks.result_now("", go.wait, key=1)
    assert tasks.start("", go.wait, key=1) is first.value.task
    tasks.cancel_all()
    assert first.value.task.was_cancelled and tasks.start("", go.wait, key=1) is not first.value.task
    go.set()


def test_commands_of_different_types_are_not_equal():
    assert Move(Input.UP) == Move(Input.UP) != FollowCorridor(Input.UP) != LookAlong(Input.UP)
