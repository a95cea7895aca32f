"""Writing a pack as TOML."""

import json

from ..engine.level import Level, Pack
from .level_tables import level_table


def _value(value: object) -> str:
    # JSON's numbers, lists and strings are also TOML's, given text without control characters.
    return json.dumps(value, ensure_ascii=False)


def level_toml(level: Level) -> str:
    lines = ["[[level]]"]
    for key, value in level_table(level).items():
        if key == "map":
            lines += ['map = """', *value, '"""']
        elif key in ("trap", "gate"):
            for table in value:
                lines += [
                    "",
                    f"[[level.{key}]]",
                    *(f"{name} = {_value(item)}" for name, item in table.items()),
                ]
        else:
            lines.append(f"{key} = {_value(value)}")
    return "\n".join(lines) + "\n"


def pack_toml(pack: Pack) -> str:
    head = f"title = {_value(pack.title)}\nfailures = {_value(pack.failures)}\n"
    return "\n".join([head, *map(level_toml, pack.levels)])
