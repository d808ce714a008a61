"""Sets of files in memory, and their way from and to folders and archives."""

import hashlib
import io
import json
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from knights_tour.site.report import SiteError

Files: TypeAlias = dict[str, bytes]  # by relative path, with forward slashes

RECORD = ".knights-tour.json"  # the paths and digests of what was written into a folder


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def within(folder: str, files: Files) -> Files:
    """The same files, moved into a folder."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def under(folder: str, files: Files) -> Files:
    """The files in a folder, moved out of it."""
    prefix = folder + "/"
    return {name.removeprefix(prefix): files[name] for name in files if name.startswith(prefix)}


def read_folder(folder: Path, skip: tuple[str, ...] = ()) -> Files:
    """The files of a tree, less hidden ones, bytecode caches and paths that start as in `skip`."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file()
        and not name.startswith(skip)
        and not any(part.startswith((".", "__pycache__")) for part in name.split("/"))
    }


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """An archive that depends on nothing but the files."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write_file(path: Path, content: bytes) -> None:
    """Write the whole file or none of it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SiteError("site.write", {"path": str(path), "text": error.strerror}) from error


def write_folder(folder: Path, files: Files) -> None:
    """Bring a folder up to date, replacing or removing only what this function wrote there."""
    wanted = {(name, digest(content)) for name, content in files.items()}
    ours = wanted | _read_record(folder)
    names = {name for name, _ in ours}
    present = {
        (name, _digest_at(folder / name)) for name in names if os.path.lexists(folder / name)
    }
    if foreign := sorted(name for name, _ in present - ours if name in files):
        raise SiteError("site.foreign", {"folder": str(folder), "names": foreign})
    _write_record(folder, ours)  # first, so that an interrupted run can be repeated
    for name, _ in wanted - present:
        write_file(folder / name, files[name])
    for name, _ in present & ours:
        if name not in files:
            (folder / name).unlink()
    _write_record(folder, wanted)


def _digest_at(path: Path) -> str:
    return digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""


def _read_record(folder: Path) -> set[tuple[str, str]]:
    try:
        record = {(name, sha) for name, sha in json.loads((folder / RECORD).read_bytes())}
        root = folder.resolve()
        return {entry for entry in record if (root / entry[0]).resolve().is_relative_to(root)}
    except (OSError, ValueError, TypeError):
        return set()


def _write_record(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    write_file(folder / RECORD, as_json(sorted(entries)))
