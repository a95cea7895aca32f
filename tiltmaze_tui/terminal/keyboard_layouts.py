"""Keyboards other than QWERTY, and the number pad."""

# By position, so that the letters work while another alphabet is switched on.
_POSITIONS = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_ALPHABETS = (
    "йцукенгшщзхъфывапролджэячсмитьбю",  # Russian
    "йцукенгшщзхїфівапролджєячсмитьбю",  # Ukrainian
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",  # Greek
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",  # Hebrew
)
_LATIN = {letter: at for row in _ALPHABETS for letter, at in zip(row, _POSITIONS, strict=True) if letter != " "}

# A preset gives each of these keys to a command, or with "" to none.
AZERTY = {"z": "up", "q": "left", "Z": "jump up", "Q": "jump left", "w": "replay", "f10": "quit", "ctrl+q": "quit"}
AZERTY |= dict.fromkeys("aAW", "")
NUMBER_PAD = {"8": "up", "2": "down", "4": "left", "6": "right", "5": "wait", "0": "jump", "+": "overview"}


def in_latin(key: str) -> str:
    """The key of a QWERTY keyboard that is in the same place."""
    modifiers, plus, letter = key.rpartition("+")
    latin = _LATIN.get(letter.lower())
    return modifiers + plus + (latin.upper() if letter.isupper() else latin) if latin else key


def readings(key: str) -> tuple[str, ...]:
    """What a key may have been meant as, the likeliest first. Caps Lock may be on."""
    return key, key.lower(), in_latin(key), in_latin(key).lower()
