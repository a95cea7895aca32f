"""Writing a pack as TOML."""

import json

from ...engine.level import Level, Pack
from .level_tables import lettered_table, level_table, table_keys


def _value(value: object) -> str:
    # JSON's numbers, lists and strings are also TOML's, given text without control characters.
    return json.dumps(value, ensure_ascii=False)


def table_toml(name: str, table: dict[str, object]) -> str:
    return f"[[level.{name}]]\n" + "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def level_toml(level: Level) -> str:
    lines = ["[[level]]"]
    for key, value in (lettered_table(level) if level.format > 2 else level_table(level)).items():
        if key == "map":
            lines += ['map = """', *value, '"""']
        elif key in table_keys():
            lines += ["\n" + table_toml(key, table).rstrip() for table in value]
        else:
            lines.append(f"{key} = {_value(value)}")
    return "\n".join(lines) + "\n"


def pack_toml(pack: Pack) -> str:
    head = f"title = {_value(pack.title)}\nfailures = {_value(pack.failures)}\n"
    head = (f"format = {pack.format}\n" if pack.format > 1 else "") + head
    return "\n".join([head, *map(level_toml, pack.levels)])
