"""A whole pack as few bytes, for share codes of version 5: JSON, deflated with a dictionary that is frozen with it."""

import json
import zlib

from ...engine.level import Pack
from .pack_toml import file_table

_DICTIONARY = (
    b'"trap":[{"kind":"rockfall","warning_ms":600,"at":[[1,1]],"trigger":[[2,2]],"direction":"right"}],"gate":[{"at":'
    b'[[3,3]],"plates":[[4,4]],"open_ms":0}],"marbles":"material":"extra":true,"world":"The ","intro":"A gate cannot '
    b"shut while that is in it. You can only with the other one until must before so that then against every tilt "
    b"into hole plate wall finish ramp stops the puck, the bubble and the marble. Use it to get "
    b'-plugs","ball-stops-puck","marble-props","bubble-stops-"],"title":"author":"game":"traps","failures":"count",'
    b'"levels":[{"name":"Level ","idea":"The ","uses":["gate-1"],"map":['
    b'"#####","##...",".....","..#.#"],"jumps":0},{"name":"'
)


def packed(pack: Pack) -> bytes:
    about = {"title": pack.title, "author": pack.author, "game": pack.game, "failures": pack.failures}
    table = about | {"levels": [file_table(level) for level in pack.levels]}
    deflater = zlib.compressobj(9, wbits=-15, memLevel=9, zdict=_DICTIONARY)
    return deflater.compress(json.dumps(table, separators=(",", ":")).encode()) + deflater.flush()


def inflater() -> "zlib._Decompress":
    return zlib.decompressobj(wbits=-15, zdict=_DICTIONARY)
