import threading

import pytest

from tiltmaze_tui.control.open_pages.stack import PageStack
from tiltmaze_tui.game.tasks import TaskRunner
from tiltmaze_tui.pages.page import Page


@pytest.mark.parametrize("leave", [PageStack.back, PageStack.close])
def test_leaving_a_page_cancels_the_work_that_it_waits_for(leave):
    pages, tasks, go = PageStack(), TaskRunner(patience_s=0), threading.Event()
    pages.open(lambda: Page(str(tasks.result_now("Working", go.wait, key=1))))
    task = pages.waiting_for
    leave(pages)
    go.set()
    assert task.was_cancelled and pages.top is None
