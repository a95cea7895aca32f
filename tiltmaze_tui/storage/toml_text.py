"""TOML as people really paste it."""

import re
import tomllib
from typing import Any

from .text import FENCE, InputError, printable

_LONG_STRING = r'(?s)""".*?"""|\'\'\'.*?\'\'\''
_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP = 32  # tomllib's time grows with the square of a key's depth
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{{_DEEP}}}"


def parse_toml(text: str) -> dict[str, Any]:
    if text.count(".") >= _DEEP and re.search(_DEEP_KEY, re.sub(_LONG_STRING, "", text)):
        raise InputError("its keys are nested too deeply")
    text = tidy_toml(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("its values are nested too deeply") from None
    except ValueError as error:
        curly = '; write quotes as straight ones, "' if re.search("[=] *[\u201c\u201d\u2018\u201e]", text) else ""
        raise InputError(f"not valid TOML: {printable(str(error))[:200]}{curly}") from None


def tidy_toml(text: str) -> str:
    """Without what pasting adds: a code fence, and no-break spaces between the words of the syntax."""
    text = FENCE.sub("", text)
    return (
        re.sub(r"(?m)^[\xa0 \t]*+[\w-]*+[\xa0 \t]*+=?[\xa0 \t]*+", lambda m: m[0].replace("\xa0", " "), text)
        if "\xa0" in text
        else text
    )
