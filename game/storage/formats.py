"""The envelope of every stored file: JSON that gives its format, its version and a checksum."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from pvz.core.errors import PvzError
from pvz.core.storage import MAX_BLOB_BYTES
from pvz.game.rules.schema import describe
from pvz.game.words import phrase

_OPENING = b'{"format":"pvz '


class Damaged(PvzError):
    """The bytes are not a whole file of any of our formats. Its words follow the file's name."""


class Document(BaseModel):
    """The data of a stored file."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


D = TypeVar("D", bound=Document)
Migration = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Format(Generic[D]):
    """To change a format, append a migration from its last version, and add a sample to the tests."""

    name: str
    document: type[D]
    # What `NAME.bak` holds: the last sound version that was replaced, or a copy.
    backup: Literal["previous", "mirror", "none"]
    migrations: tuple[Migration, ...] = ()
    editable: bool = False  # laid out for a text editor, and without a checksum

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def encode(self, document: D) -> bytes:
        envelope = {"format": f"pvz {self.name}", "version": self.version}
        if self.editable:
            text = json.dumps({**envelope, "data": document}, default=vars, indent=2)
        else:
            # Spliced, so that an autosave turns its data into text only once.
            data = _compact(document)
            text = f'{_compact({**envelope, "checksum": _checksum(data)})[:-1]},"data":{data}}}'
        return _within_limit(f"{text}\n".encode())

    def decode(self, raw: bytes, *, just_encoded: bool = False) -> D:
        """Raises `Damaged`, or another `PvzError` for a file that may be sound but is not ours to touch."""
        try:
            version, data = self._open(
                json.loads(_within_limit(raw)), summed=not (self.editable or just_encoded)
            )
        except json.JSONDecodeError as error:
            why = (
                phrase("not whole JSON, at line {line}", line=str(error.lineno))
                if raw
                else phrase("it is empty")
            )
            raise _damaged(why) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise _damaged(phrase("not a {format} file", format=self.name)) from None
        try:
            for migrate in self.migrations[version - 1 :]:
                data = migrate(data)
            return self.document.model_validate(data)
        except (ValueError, LookupError, TypeError) as error:
            why = describe(error)[0] if isinstance(error, ValidationError) else repr(error)
            if self.editable:
                raise Damaged(phrase("has a mistake ({why})", why=why)) from None
            raise PvzError(
                phrase("this pvz cannot use the {format}: {why}", format=self.name, why=why)
            ) from None

    def _open(self, envelope: Any, summed: bool) -> tuple[int, dict[str, Any]]:
        name, version = envelope["format"], envelope["version"]
        if not (isinstance(name, str) and name.startswith("pvz ") and type(version) is int and version > 0):
            raise ValueError(name)
        if name != f"pvz {self.name}":
            raise PvzError(f"this is a {name:.40} file, not a {self.name} file; name another")
        if version > self.version:
            raise PvzError(
                phrase(
                    "a newer pvz wrote this ({format} version {version}; this one reads up to "
                    "{newest}); upgrade pvz to use it",
                    format=self.name,
                    version=version,
                    newest=self.version,
                )
            )
        if summed and envelope["checksum"] != _checksum(_compact(envelope["data"])):
            raise _damaged(phrase("its checksum does not match"))
        return version, envelope["data"]


def _damaged(why: str) -> Damaged:
    # Translators: it follows a file's name, or "the file".
    return Damaged(phrase("is damaged ({why})", why=why))


def looks_stored(raw: bytes) -> bool:
    """Whether bytes that do not decode were once a stored file, as far as a cut or zeros let one tell."""
    left = raw.strip(b"\0")
    return _OPENING.startswith(left) or b'"pvz ' in left[:50] or (raw[:1] == b"\0" and left.endswith(b"}}\n"))


def _within_limit(raw: bytes) -> bytes:
    if len(raw) > MAX_BLOB_BYTES:
        raise PvzError(f"a stored file may have at most {MAX_BLOB_BYTES:,} bytes")
    return raw


def _compact(data: object) -> str:
    return json.dumps(data, default=vars, separators=(",", ":"))


def _checksum(text: str) -> str:
    """Taken over the data, not the bytes, so that other line ends or indentation do no harm."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]
