"""The file in the editor: reading it again when it changes, saving it, and the questions asked before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import assert_never

from ...editor import dialogs
from ...editor.answers import Answer, AnswerTheOffer, DiscardChanges, FileAnswer, Save, SaveAs
from ...editor.brushes import Brush
from ...editor.canvas import Canvas
from ...editor.edited_file import EditedFile
from ...english import capital
from ...storage.levels.kept_copies import abandoned_copies
from ...storage.text import InputError, printable
from ..open_pages.stack import PageStack


class OpenFile:
    """A step gives what there is to say of it."""

    def __init__(
        self,
        path: Path,
        edited: EditedFile,
        pages: PageStack[Answer],
        on_change: Callable[[], None],
        on_read: Callable[[], None],
    ) -> None:
        """`on_change` is called after an edit, and `on_read` when the canvas has been replaced."""
        self.edited, self._pages, self._on_change, self._on_read = edited, pages, on_change, on_read
        self.is_closed = False
        self._read(path, Brush("wall"))
        if copies := abandoned_copies(path):
            pages.open(partial(dialogs.offer_of, copies[0], edited.file))

    def _read(self, path: Path, brush: Brush) -> None:
        self.canvas = Canvas(self.edited.read(path), self._on_change, brush)
        self._told_of_change = False
        self._on_read()

    @property
    def unsaved(self) -> bool:
        return self.canvas.state.pack != self.edited.saved

    def keep_a_copy(self) -> str:
        return self.edited.keep_a_copy(self.canvas.state if self.unsaved and not self.is_closed else None)

    def look_at_the_disk(self) -> str:
        """A file that another program has changed is read again, unless that would lose work."""
        if self._pages.top or not self.edited.file.changed_on_disk():
            return ""
        cause = "Saving will ask what to do"
        if not self.unsaved:
            try:
                return self._reload()
            except InputError as error:
                cause = capital(str(error)).rstrip(".")
        was_told, self._told_of_change = self._told_of_change, True
        return "" if was_told else f"The file has changed on disk. {cause}."

    def _reload(self) -> str:
        index, cursor = self.canvas.state.level_index, self.canvas.cursor
        self._read(self.edited.file.path, self.canvas.brush)
        self.canvas.open_level(min(index, len(self.canvas.state.origins) - 1))
        self.canvas.point_at(cursor)
        self._pages.close()
        return "The file changed on disk, and has been read again."

    def save(self, then_quit: bool = False, overwrite: bool = False) -> str:
        if not overwrite and (question := self.edited.question_before_saving(then_quit)):
            self._pages.open(question)
            return ""
        self.edited.save(self.canvas.state)
        self._told_of_change, self.is_closed = False, then_quit
        self._pages.close()
        return f"Saved as {printable(self.edited.file.path.name)}."

    def quit(self) -> None:
        self._pages.close()
        if self.unsaved:
            self._pages.open(dialogs.before_quitting)
        else:
            self.is_closed = True

    def obey(self, answer: FileAnswer) -> str:
        match answer:
            case Save(then_quit, overwrite):
                return self.save(then_quit, overwrite)
            case SaveAs(path, then_quit):
                self.edited.file.save(self.canvas.state.pack, self.canvas.state.origins, path)
                self._read(path, self.canvas.brush)
                return self.save(then_quit)
            case AnswerTheOffer(copy, takes_it):
                if takes_it:
                    self.canvas.commit(self.edited.take_up_the_copy(copy))
                else:
                    self.edited.delete_the_copy(copy)
                self._pages.close()
                return "Your unsaved work is back. Press w to save it." if takes_it else ""
            case DiscardChanges.AND_QUIT:
                self.is_closed = True
                return ""
            case DiscardChanges.AND_RELOAD:
                return self._reload()
            case _:
                assert_never(answer)
