"""Write a file whole or not at all."""

import os
from pathlib import Path

from footy.errors import FootyError


def write_whole(path: Path, content: bytes) -> None:
    """A failure, a kill or a second writer never leaves part of a file under `path`."""
    try:
        if path.exists() and not path.is_file():  # a pipe or device is written to, not replaced
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise FootyError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".footy-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
