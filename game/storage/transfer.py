"""Everything that is stored as one zip file, and its import, which only ever adds."""

import hashlib
import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from pvz.core.errors import PvzError
from pvz.core.storage import MAX_BLOB_BYTES, Storage
from pvz.game.storage.files import BACKUP
from pvz.game.storage.profile import FILE_NAME, PROFILES
from pvz.game.storage.run import REPLAYS
from pvz.game.storage.settings import SETTINGS_NAME
from pvz.game.words import phrase

DELETED = "deleted/"
MAX_EXPORT_BYTES = 1_000_000_000
MAX_FILES = 200_000

_LABEL, _VERSION = "pvz-export", b"1"
_OURS = (SETTINGS_NAME, PROFILES, REPLAYS, DELETED)
# It stays inside the data folder, and every system can hold it.
_PLAIN_STEP = re.compile(r'[^\\:*?"<>|\x00-\x1f]{0,200}[^\\:*?"<>|\x00-\x1f. ]')

Blobs = Mapping[str, bytes]


def blobs_under(storage: Storage, prefix: str) -> dict[str, bytes]:
    """At any depth and without claims and drafts, each folder's in the order in which they were written."""
    times, blobs = storage.list(prefix), dict[str, bytes]()
    for name in sorted(times, key=times.__getitem__):
        if name.endswith("/"):
            blobs |= blobs_under(storage, name)
        elif not name.endswith((".lock", ".draft")) and (data := storage.read(name)) is not None:
            blobs[name] = data
    return blobs


def pack(storage: Storage) -> bytes:
    blobs = {_LABEL: _VERSION}
    for name in (SETTINGS_NAME, SETTINGS_NAME + BACKUP):
        if (data := storage.read(name)) is not None:
            blobs[name] = data
    for prefix in (PROFILES, REPLAYS, DELETED):
        blobs |= blobs_under(storage, prefix)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in blobs.items():
            archive.writestr(name, data)
    unpack(packed.getvalue())  # an export that cannot be imported would be a false comfort
    return packed.getvalue()


def unpack(packed: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            entries = [each for each in archive.infolist() if each.filename.startswith(_OURS)]
            _check_entries([archive.getinfo(_LABEL), *entries])
            if archive.read(_LABEL).strip() != _VERSION:
                raise PvzError(phrase("a newer pvz wrote this export; upgrade pvz to use it"))
            return {each.filename: archive.read(each) for each in entries if not each.is_dir()}
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError, OSError):
        raise PvzError(phrase("this is not a whole export; make one with `pvz data export FILE`")) from None


def additions(storage: Storage, blobs: Blobs) -> dict[str, bytes]:
    """What to write so that the storage has all of these as well as its own."""
    added = {}
    for name, data in _with_profiles_apart(storage, blobs):
        present = storage.read(name)
        if present not in (None, data) and not name.endswith(BACKUP):
            stem, dot, suffix = name.rpartition(".")
            name = f"{stem}~{_digest({name: data})}{dot}{suffix}"
            present = storage.read(name)
        if present is None:
            added[name] = data
    return added


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MAX_FILES or sum(each.file_size for each in entries) > MAX_EXPORT_BYTES:
        raise PvzError(f"an export may have at most {MAX_FILES:,} files and {MAX_EXPORT_BYTES:,} bytes")
    for each in entries:
        if not all(map(_PLAIN_STEP.fullmatch, each.filename.removesuffix("/").split("/"))):
            raise PvzError(f"{each.filename!r:.200} is not a name that an export can hold")
        if each.file_size > MAX_BLOB_BYTES:
            raise PvzError(f"{each.filename} is over the limit of {MAX_BLOB_BYTES:,} bytes")


def _with_profiles_apart(storage: Storage, blobs: Blobs) -> Iterator[tuple[str, bytes]]:
    """A profile that has gone another way here comes in beside it, since no merge of coins is right."""
    profiles: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, data in blobs.items():
        if found := re.fullmatch(f"({PROFILES}[^/]+/)(.+)", name):
            profiles[found[1]][found[2]] = data
        else:
            yield name, data
    for prefix, files in profiles.items():
        present = {name: storage.read(prefix + name) for name in files if not name.endswith(BACKUP)}
        if any(data not in (None, files[name]) for name, data in present.items()):
            prefix = f"{PROFILES}{_digest(files)}/"
            if storage.read(prefix + FILE_NAME) is not None:
                continue  # it came in whole before, since this file goes last
        yield from ((prefix + name, files[name]) for name in sorted(files, key=FILE_NAME.__eq__))


def _digest(blobs: Blobs) -> str:
    return hashlib.sha256(b"".join(blobs[name] for name in sorted(blobs))).hexdigest()[:12]
