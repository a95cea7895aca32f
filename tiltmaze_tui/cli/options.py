"""Options that several commands share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from .launch import FLAGS

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

level_option = click.option("--level", default="1", metavar="N", help="The level, by its number or its name.")


def _remember(_context: click.Context, option: click.Parameter, value: bool | None) -> None:
    if value is not None:
        FLAGS[str(option.name)] = value


def front_options(command: F) -> F:
    """Flags that mean the same before a command's name as after it."""
    option = partial(click.option, is_flag=True, default=None, expose_value=False, callback=_remember)
    speak = option("--speak", help="Send each sentence to your speech engine (needs the speech extra).")
    plain = option("--plain/--no-plain", help="Play in appended lines of text, for any screen reader, or a slow link.")
    reader = option("--screen-reader/--no-screen-reader", help="Lay the full screen out to be spoken.")
    return reader(plain(speak(command)))
