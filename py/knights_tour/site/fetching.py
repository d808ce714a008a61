"""Fetching the pinned runtime into the user's cache."""

import http.client
import importlib.util
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from knights_tour.site.files import Files, digest, read_folder, write_file
from knights_tour.site.pins import WHEEL_TARGET, Package
from knights_tour.site.report import SiteError, announce

CDN = "https://cdn.jsdelivr.net/npm"
_PATIENCE = 60  # seconds of silence from the CDN


def cache_folder() -> Path:
    if chosen := os.environ.get("KNIGHTS_TOUR_CACHE"):
        return Path(chosen).absolute()
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(caches or Path.home() / ".cache") / "knights-tour"


def fetch_npm(package: Package) -> Files:
    """An npm package's pinned files, by base name."""
    return _fetch(package, _from_npm if shutil.which("npm") else _from_cdn)


def fetch_wheel(package: Package) -> bytes:
    (wheel,) = _fetch(package, _from_pip).values()
    return wheel


def _fetch(package: Package, download: Callable[[Package], Files]) -> Files:
    """Only whole, verified files enter the cache, and they are verified again on the way out."""
    paths = {name: cache_folder() / "runtime" / sha for name, sha in package.digests.items()}
    files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    if _damaged(package, files):
        announce("site.fetching", package=package.spec)
        try:
            files = download(package)
        except (OSError, EOFError, http.client.HTTPException, tarfile.TarError) as error:
            values = {"package": package.spec, "text": str(error)}
            raise SiteError("site.download", values) from error
        if damaged := _damaged(package, files):
            raise SiteError("site.corrupt", {"package": package.spec, "names": damaged})
        for name, path in paths.items():
            write_file(path, files[name])
    return {PurePosixPath(name).name: files[name] for name in paths}


def _damaged(package: Package, files: Files) -> list[str]:
    return [name for name, sha in package.digests.items() if digest(files.get(name, b"")) != sha]


def _from_npm(package: Package) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        _run([str(shutil.which("npm")), "pack", "--loglevel=error", package.spec], folder)
        files = {}
        for tarball in Path(folder).glob("*.tgz"):
            with tarfile.open(tarball) as archive:
                for member in archive:
                    name = member.name.removeprefix("package/")
                    if name in package.digests and (stream := archive.extractfile(member)):
                        files[name] = stream.read()
        return files


def _from_cdn(package: Package) -> Files:
    files = {}
    for name in package.digests:
        with urllib.request.urlopen(f"{CDN}/{package.spec}/{name}", timeout=_PATIENCE) as response:
            files[name] = response.read()
    return files


def _from_pip(package: Package) -> Files:
    # Tools such as uv make environments that have no pip of their own.
    pip = [sys.executable, "-m", "pip"] if importlib.util.find_spec("pip") else ["pip3"]
    options = ["--quiet", "--no-deps", "--only-binary=:all:", *WHEEL_TARGET]
    with tempfile.TemporaryDirectory() as folder:
        _run([*pip, "download", *options, package.spec], folder)
        return read_folder(Path(folder))


def _run(command: list[str], folder: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError("\n".join(done.stderr.strip().splitlines()[-6:]))
