"""Reads the text files that people write: art, rigs and shaders."""

from pathlib import Path

from pvz.core.errors import PvzError

MAX_TEXT_BYTES = 16 * 2**20


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise PvzError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PvzError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PvzError(f"{path} is not UTF-8 text; save it as UTF-8") from None
