"""Runs its arguments in an 80x24 window of GNOME's terminal widget. Needs the system's Python, for Gtk.

Each line on standard input is a mark, and the first starts the program. Once the text has changed since the
last mark, the title becomes "<mark> is passed". A screen reader gets that event after those of the text, so it
is then known to have dealt with them, even where it said nothing.
"""

import os
import signal
import subprocess
import sys
import termios
import threading

import gi

gi.require_versions({"Gtk": "3.0", "Vte": "2.91"})
from gi.repository import GLib, Gtk, Vte  # noqa: E402


class Host(Gtk.Window):
    def __init__(self):
        super().__init__(title="Terminal")
        self.program, self.mark, self.shown, self.changed = None, "", "", False
        master, self.slave = os.openpty()
        self.size = None
        self.terminal = Vte.Terminal()
        self.terminal.set_size(80, 24)
        self.terminal.set_pty(Vte.Pty.new_foreign_sync(master))
        self.terminal.connect("contents-changed", lambda _: self.send_mark())
        self.terminal.connect("window-title-changed", lambda vte: GLib.idle_add(self.pass_mark, vte.get_window_title()))
        self.terminal.connect_after("size-allocate", lambda *_: self.tell_of_a_resize())
        self.add(self.terminal)
        self.connect("map-event", lambda *_: self.get_window().focus(0))  # there is no window manager to do it
        GLib.timeout_add(250, self.claim_focus)
        GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, self.take_mark)

    def claim_focus(self):
        """Again and again, because events are lost until the accessibility bus has met this program."""
        if self.program is None:
            self.set_focus(None)
            self.terminal.grab_focus()
        return self.program is None

    def tell_of_a_resize(self):
        """The pty is not the program's controlling terminal, so the kernel does not."""
        before, self.size = self.size, termios.tcgetwinsize(self.slave)
        if self.program and before != self.size:
            self.program.send_signal(signal.SIGWINCH)

    def text(self):
        return self.terminal.get_text()[0].strip()

    def pane_is_blank(self):
        """The layout for screen readers clears its pane, the last 6 rows, a moment before it writes there."""
        rows = self.terminal.get_text()[0].split("\n")
        is_half_drawn = 0 < sum(row.startswith("~") for row in rows) < 16
        return "--screen-reader" in sys.argv and (is_half_drawn or not "".join(rows[18:]).strip())

    def take_mark(self, *_):
        self.mark = os.read(0, 100).decode().strip()
        if not self.mark:
            Gtk.main_quit()
            return False
        if self.program is None:
            # VTE sets this for what it starts itself.
            os.environ["VTE_VERSION"] = str(100 * Vte.get_minor_version() + Vte.get_micro_version())
            termios.tcflush(self.slave, termios.TCIFLUSH)  # the Enter that a shell would have taken
            self.program = subprocess.Popen(sys.argv[1:], stdin=self.slave, stdout=self.slave, stderr=self.slave)
        self.send_mark()
        return True

    def send_mark(self):
        self.changed |= self.text() != self.shown
        if self.mark and self.changed and not self.pane_is_blank():
            # Through the pty, to arrive after all of a write that has begun; in a thread, as it waits for that.
            title, self.mark = f"\x1b]2;{self.mark}\x07".encode(), ""
            threading.Thread(target=os.write, args=(self.slave, title), daemon=True).start()

    def pass_mark(self, title):
        if title.startswith("mark"):
            self.shown, self.changed = self.text(), False
            self.set_title(f"{title} is passed")


host = Host()
host.show_all()
Gtk.main()
if host.program:
    host.program.kill()
    host.program.wait()
