"""The player's settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..records.record import SPEEDS
from ..storage.fields import Fields
from ..storage.settings_file import read_settings, write_setting
from ..storage.text import InputError, printable, suggestion
from ..terminal.detection import is_remote
from ..terminal.keyboard_layouts import AZERTY, NUMBER_PAD
from ..view.art.palette import PALETTES
from .input.command_table import COMMANDS
from .input.keymap import KeyMap


class SettingChoices(NamedTuple):
    label: str
    values: tuple[Any, ...]  # the default first


OPTIONS = {
    "plain": SettingChoices("Plain mode, from the next start", (False, True)),
    "screen_reader": SettingChoices("Screen reader layout, from the next start", (False, True)),
    "verbosity": SettingChoices("Sentences", ("full", "brief")),
    "directions": SettingChoices("Direction words", ("arrows", "compass")),
    "spacing": SettingChoices("Line spacing in plain mode", ("auto", "single", "double")),
    "theme": SettingChoices("Theme", tuple(PALETTES)),
    "board": SettingChoices("Board", ("drawn", "letters")),
    "motion": SettingChoices("Motion", (True, False)),
    "ascii": SettingChoices("ASCII only", (False, True)),
    "cursor": SettingChoices("Show the real cursor", (False, True)),
    "sound": SettingChoices("Sound", (True, False)),
    "pace": SettingChoices("Trap pace on screen", ("live", "turns")),
    "speed": SettingChoices("Live speed, percent", SPEEDS),
    "death_replay": SettingChoices("Replay each death", (True, False)),
    "stranded": SettingChoices("Say when you are stranded", (True, False)),
    "open_all": SettingChoices("Open every world of puzzles", (False, True)),
    "mouse": SettingChoices("Mouse", (True, False)),
    "layout": SettingChoices("Keyboard", ("qwerty", "azerty")),
    "number_pad": SettingChoices("Digits move the ball, for a number pad", (False, True)),
}


class Settings:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.values = {name: option.values[0] for name, option in OPTIONS.items()}
        self.values["motion"] = not is_remote()  # its frames would clog a slow link
        self.keymap = KeyMap()
        try:
            faults = self._take(read_settings(path))
        except InputError as error:
            faults = [str(error)]
        self._apply_presets()
        self.problems = [f"{path.name}: {fault}".rstrip("?") + ". Using the default." for fault in faults]

    def _take(self, table: dict[str, Any]) -> list[str]:
        fields, faults = Fields(table), []
        for name in table:
            try:
                if name == "keys":
                    self.keymap, key_faults = KeyMap.read(fields.get(name, dict))
                    faults += key_faults
                elif name in OPTIONS:
                    self.values[name] = fields.choice(name, OPTIONS[name].values)
                else:
                    raise InputError(f"unknown setting {printable(name)}; {suggestion(name, [*OPTIONS, 'keys'])}")
            except InputError as error:
                faults.append(str(error))
        return faults

    def _apply_presets(self) -> None:
        preset = (AZERTY if self["layout"] == "azerty" else {}) | (NUMBER_PAD if self["number_pad"] else {})
        self.keymap = KeyMap(self.keymap.chosen, preset)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def shown(self, name: str) -> str:
        value = self[name]
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    def cycle(self, name: str) -> str:
        """Take a setting's next value, and give a sentence about it."""
        values = OPTIONS[name].values
        return self.set(name, values[(values.index(self[name]) + 1) % len(values)])

    def set(self, name: str, value: object) -> str:
        self.values[name] = value
        self._apply_presets()
        return f"{OPTIONS[name].label}: {self.shown(name)}." + self._save(name, self[name])

    def rebind(self, command: str, written: Sequence[str]) -> str:
        """Raises InputError for a clash or an unknown key, and changes nothing then."""
        before, self.keymap = self.keymap, self.keymap.rebound(command, written)
        keys = self.keymap.keys[command]
        others = {key: was for key in keys if (was := before.names.get(key, command)) != command}
        taken = (f" {key} no longer means: {COMMANDS[was].purpose}." for key, was in others.items())
        remark = f"Keys for {command}: {' '.join(keys) or 'none'}.{''.join(taken)}"
        return remark + self._save(command.replace(" ", "_"), list(keys), "keys")

    def _save(self, key: str, value: object, table: str | None = None) -> str:
        try:
            write_setting(self.path, key, value, table)
        except InputError as error:
            return f" Not saved to {self.path.name}: {error}."
        return ""
