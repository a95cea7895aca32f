"""A random stream of our own, because Python's may change between versions and a seed must not."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


class SeededRandom:
    """A 64-bit linear congruential generator (Knuth's MMIX constants), read from its high bits."""

    def __init__(self, *seed: int | str) -> None:
        self._state = int.from_bytes(sha256("/".join(map(str, seed)).encode()).digest()[:8])

    def below(self, limit: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return (self._state >> 32) * limit >> 32

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        result = list(options)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
