"""The replays in storage, listed by their names alone, since there may be thousands."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from pvz.game.rules.catalogue import Catalogue
from pvz.game.storage.files import StoredFile
from pvz.game.storage.playback import Playback
from pvz.game.storage.recording import REPLAY, Replay
from pvz.game.storage.run import REPLAYS
from pvz.game.storage.writer import Writer, unreadable

_NAME = re.compile(r"(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d_(.+)_[0-9a-f~]+")  # as `Games.new_file` writes it


@dataclass(frozen=True)
class KeptReplay:
    """A recorded game, as a menu shows it."""

    name: str  # of its file, without the ending
    level: str  # the id of its level as far as `name` tells, or else `name`
    begun: str  # such as "2027-03-31 18:05", or "" if `name` does not tell
    _file: StoredFile[Replay]

    def open(self, content: Catalogue) -> Playback:
        """Raises `PvzError` if the file is damaged, or needs what is not installed."""
        return Playback(content, self._file.require())


def kept_replays(writer: Writer) -> list[KeptReplay]:
    writer.wait()
    try:
        times = writer.storage.list(REPLAYS)
    except OSError as error:
        writer.notify(unreadable(writer.storage.folder / REPLAYS, error))
        return []
    found = []
    for name in sorted(times, key=lambda name: (times[name], name), reverse=True):
        if name.endswith(".json") and "/." not in name:
            stem, file = PurePosixPath(name).stem, StoredFile(writer.storage, name, REPLAY, writer.notify)
            named = _NAME.fullmatch(stem)
            level, begun = (named[6], named.expand(r"\1-\2-\3 \4:\5")) if named else (stem, "")
            found.append(KeptReplay(stem, level, begun, file))
    return found
