"""What is cleared, what is begun and what comes next. Home, the map, Records and the start all ask this."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..engine.level import ROOM_RULES, Level, digest
from ..records.places import GamePlace, PackLevel
from ..records.record import Record
from ..records.stars import RoomTotals
from ..storage.levels.packs import former_versions, load_pack, versions_of
from ..storage.runs.place_text import place_of, series_of
from ..storage.runs.run_store import PlayedLevels, RunStore, StoreFault
from ..storage.runs.unfinished_runs import UnfinishedRun
from ..storage.text import InputError
from .levels.playlists import Playlist, as_it_now_reads, open_playlist, playlist_of
from .worlds import RoomProgress, WorldProgress, with_worlds_opened, worlds_of

CAMPAIGNS = ("puzzles", "traps")
OPENED_BY_PLAY = "puzzles"  # in every other pack, all is open


class Position(NamedTuple):
    """An unfinished run, where it was left."""

    playlist: Playlist
    record: Record

    @property
    def level(self) -> Level:
        """The one that the ball is in."""
        return self.record.conditions.levels[sum(log.completed for log in self.record.logs)]


def _hashes_of(level: Level) -> list[str]:
    """A room that has been corrected keeps what was won in it before."""
    return [digest([version]) for version in versions_of(level)]


def rooms_of(playlist: Playlist) -> list[Playlist]:
    return [playlist.at_level(1 + index) for index in range(len(playlist.pack.levels))]


class Progress:
    """A question raises StoreFault while the stored runs cannot be read, unless it says otherwise."""

    def __init__(self, store: RunStore) -> None:
        self._store = store

    def totals_in(self, level: Level) -> RoomTotals:
        return self._store.totals(*_hashes_of(level))

    def rooms(self, playlists: Sequence[Playlist], open_all: bool = False) -> list[list[RoomProgress]]:
        """Of the whole pack of each."""
        packs, begun = list(map(rooms_of, playlists)), {run.levels_hash for run in self._store.unfinished.free()}
        totals = self._store.totals_by_levels(
            {each for rooms in packs for room in rooms for each in _hashes_of(room.level)}
        )

        def progress_in(room: Playlist) -> RoomProgress:
            played = [totals[each] for each in _hashes_of(room.level) if each in totals]
            is_open = open_all or room.source != OPENED_BY_PLAY or bool(played)
            return RoomProgress(room, RoomTotals.of(played), digest([room.level.version]) in begun, is_open)

        return [with_worlds_opened(list(map(progress_in, rooms))) for rooms in packs]

    def cleared_rooms(self, playlist: Playlist) -> list[Playlist]:
        """Of its whole pack. It reads no run, and so is quick however many there are."""
        cleared = self._store.completed_levels()
        return [room for room in rooms_of(playlist) if cleared.intersection(_hashes_of(room.level))]

    def worlds(self, playlist: Playlist) -> list[WorldProgress]:
        """Only whether each room is cleared, which is as quick to learn as `cleared_rooms`."""
        cleared = {room.place for room in self.cleared_rooms(playlist)}
        return worlds_of([RoomProgress(room, RoomTotals(room.place in cleared), False) for room in rooms_of(playlist)])

    def next_room(self, playlist: Playlist) -> Playlist:
        """The first that is not cleared, with extras last. In the puzzles, it passes over a world that was left."""
        worlds = self.worlds(playlist)
        left = 0
        if playlist.source == OPENED_BY_PLAY:
            left = len(list(takewhile(lambda pair: pair[0].opens_the_next and pair[1].cleared, pairwise(worlds))))
        rooms = (room for world in (*worlds[left:], *worlds[:left]) for room in world.rooms)
        to_clear = [room.playlist for room in rooms if not room.totals.cleared]
        return min(to_clear, key=lambda room: room.level.extra, default=playlist.at_level(1))

    def room_after(self, playlist: Playlist) -> Playlist:
        """The next on the main way. If that is in a world that is shut, the first that is left in this one."""
        following = playlist.following()
        if playlist.source != OPENED_BY_PLAY:
            return following
        with suppress(StoreFault):  # play goes on without records
            world = next(world for world in self.worlds(playlist) if world.name == playlist.level.world)
            if following.level.world != world.name and not world.opens_the_next:
                return next(room.playlist for room in world.rooms if not room.totals.cleared)
        return following

    def played_rooms(self) -> list[PlayedLevels]:
        """Each room or series of mazes that has a run, the last played first."""
        corrections = former_versions().items()
        return self._store.played_levels(
            {digest([old]): digest([now]) for now, former in corrections for old in former}
        )

    def has_finished_classic(self) -> bool:
        return self._store.has_completed("classic")

    def has_played(self) -> bool:
        return self._store.has_a_run()

    def hints_since_the_last_clear(self, level: Level) -> int:
        return self._store.hints_since_completion(digest([level.version]))

    def next_to_play(self) -> UnfinishedRun | Playlist:
        """What was played last if it is unfinished, or else the next room of its pack, or else of a campaign."""
        if upcoming := self.last_played_if_unfinished() or self._room_left_in_the_last_pack():
            return upcoming
        source = self._store.latest_source((*CAMPAIGNS, "classic"))
        if source == "classic" and not self.has_finished_classic():
            return self.unfinished_run(lambda place: place == PackLevel("classic")) or open_playlist("classic")
        return self.next_room(open_playlist(source if source in CAMPAIGNS else "puzzles"))

    def _room_left_in_the_last_pack(self) -> Playlist | None:
        place = place_of(self._store.latest_source())
        if not (isinstance(place, PackLevel) and place.source):
            return None
        try:
            playlist = Playlist(place, load_pack(place.source))
        except InputError:  # its file has gone, say
            return None
        is_done = len(self.cleared_rooms(playlist)) == len(playlist.pack.levels)
        return None if is_done or playlist.pack.game != ROOM_RULES else self.next_room(playlist)

    def last_played_if_unfinished(self) -> UnfinishedRun | None:
        unfinished = self._store.unfinished.free()
        return unfinished[0] if unfinished and unfinished[0].id == self._store.last_played_id() else None

    def unfinished_run(self, is_wanted: Callable[[GamePlace], bool]) -> UnfinishedRun | None:
        return next((run for run in self._store.unfinished.free() if is_wanted(run.place)), None)

    def position_of(self, run: UnfinishedRun) -> Position:
        record, place = self._store.unfinished.record_of(run), run.place
        if isinstance(place, PackLevel):
            place = replace(place, number=record.conditions.first_level)
        playlist = playlist_of(record, place)
        return Position(playlist, as_it_now_reads(record, playlist))

    def take_up(self, run_id: str) -> Position | None:
        """None if it cannot be had now. It then stays where it is."""
        with suppress(InputError):
            unfinished = self._store.unfinished
            if run := next((run for run in unfinished.free() if run.id == run_id), None):
                position = self.position_of(run)
                return position if unfinished.claim(run, self._store.key_patience_s) else None
        return None

    def take_up_the_room(self, playlist: Playlist) -> Record | None:
        """The run by turns that was left in it. None if there is none, or it cannot be had now."""
        unfinished, wanted = self._store.unfinished, digest([playlist.level.version])
        with suppress(InputError):
            records = {run: unfinished.record_of(run) for run in unfinished.free() if run.levels_hash == wanted}
            left = [
                run
                for run, record in records.items()
                if record.conditions.pace == "turns" and record.series == series_of(playlist.place)
            ]
            if left and unfinished.claim(left[0], self._store.key_patience_s, in_place_of=left[1:]):
                return records[left[0]]
        return None
