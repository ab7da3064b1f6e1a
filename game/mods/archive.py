"""Mods as zip files: unpacked within limits, and packed the same way on any machine."""

import io
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from pvz.core.errors import PvzError
from pvz.core.files import folded, read_bytes
from pvz.core.folder import write_file

MAX_FILES = 5000
MAX_DEPTH = 8
MAX_BYTES = 512 * 2**20
# Of the archive, which may also hold wrapping folders and a twin of each file under __MACOSX.
_MAX_ENTRIES, _MAX_WRAPPERS = 3 * MAX_FILES, 3
_UTF8, _ENCRYPTED = 0x800, 0x1  # flags of an entry
_UNIX = 3
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


def is_litter(name: str) -> bool:
    """What editors, version control, file managers and archivers leave behind."""
    return name.startswith((".", "__MACOSX", "~")) or name.lower() in ("thumbs.db", "desktop.ini")


def unpack(archive: Path, folder: Path) -> None:
    """Into a new, empty `folder`. Only plain files are ever written, and only there."""
    try:
        if archive.stat().st_size > MAX_BYTES:
            raise _too_large(archive)
        with zipfile.ZipFile(archive) as opened:
            for name, entry in _files(archive, opened.infolist()).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                # zipfile gives no more than the size that was declared, and checks its sum.
                with opened.open(entry) as source, (folder / name).open("xb") as target:
                    shutil.copyfileobj(source, target)
    except _DAMAGE as error:
        fix = "fetch it again, or unpack it with another program"
        raise PvzError(f"{archive}: this is not a whole zip file ({error}); {fix}") from None
    except OSError as error:
        raise PvzError(f"{archive}: cannot unpack it: {error.strerror}") from None


def pack(name: str, folder: Path, files: Iterable[Path], out: Path) -> None:
    """Zip `files` in a wrapping folder of that `name`. Without dates, equal mods give equal bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for inner, file in sorted((file.relative_to(folder).as_posix(), file) for file in files):
            entry = zipfile.ZipInfo(f"{name}/{inner}")
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, read_bytes(file, MAX_BYTES), zipfile.ZIP_DEFLATED)
        _files(folder, archive.infolist())  # what could not be unpacked is not handed on
    write_file(out, stream.getvalue())


def _files(archive: Path, entries: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    if len(entries) > _MAX_ENTRIES:
        raise PvzError(f"{archive}: a mod may have at most {MAX_FILES:,} files and folders")
    files, taken = {}, set()
    for entry in entries:
        text = _name_of(entry)
        name = PurePosixPath(text)
        if name.is_absolute() or ".." in name.parts or PureWindowsPath(text).drive:
            raise PvzError(f"{archive}: {text!r:.200} leads outside the mod; pack the mod's folder itself")
        if text.endswith("/") or not name.parts or any(map(is_litter, name.parts)):
            continue
        if fault := _fault(name, entry) or (
            folded(str(name)) in taken and "is in it twice, whatever the case"
        ):
            raise PvzError(f"{archive}: {text!r:.200} {fault}")
        files[name] = entry
        taken.add(folded(str(name)))
    if sum(entry.file_size for entry in files.values()) > MAX_BYTES:
        raise _too_large(archive)
    return files


def _fault(name: PurePosixPath, entry: zipfile.ZipInfo) -> str | None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "is a link; put a copy of what it names in its place"
    if entry.flag_bits & _ENCRYPTED:
        return "needs a password; pack it without one"
    # The others are unpacked without a bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way; pack it with `pvz plugins pack`, or choose Deflate"
    if len(name.parts) > MAX_DEPTH + _MAX_WRAPPERS + 1:
        return f"lies too deep; folders may be nested at most {MAX_DEPTH} deep"
    # On Windows, a colon names a drive or a hidden stream, and NUL or CON a device.
    if any(":" in part or PureWindowsPath(part).is_reserved() for part in name.parts):
        return "is not a name that Windows allows; rename it"
    return None


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and PowerShell 5 writes backslashes."""
    name = entry.filename
    if not entry.flag_bits & _UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _too_large(archive: Path) -> PvzError:
    return PvzError(f"{archive}: a mod may have at most {MAX_BYTES // 2**20} MiB, packed or unpacked")
