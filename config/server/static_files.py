"""Static files under one versioned prefix, so that ES modules can be cached for good."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

OWN_FILES = Path(__file__).resolve().parents[2] / "frontend" / "static"
_CSS_IMPORT = re.compile(r'^@import "(\w+\.css)";\n', re.MULTILINE)


def fingerprint() -> str:
    digest = hashlib.sha256()
    for path in _files_in(OWN_FILES):
        digest.update(path.relative_to(OWN_FILES).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(application: Any) -> ServeStaticASGI:
    own = OWN_FILES if settings.DEBUG else _compressed_copy()
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0 if settings.DEBUG else 24 * 3600,
        immutable_file_test=lambda path, url: not settings.DEBUG and path.startswith(str(own)),
    )
    for storage in AppDirectoriesFinder().storages.values():
        server.add_files(storage.location, settings.STATIC_URL)
    server.add_files(own, settings.STATIC_URL)
    return server


def _compressed_copy() -> Path:
    target: Path = settings.DATA_DIR / "static" / settings.STATIC_VERSION
    if target.exists():
        return target
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = shutil.copytree(OWN_FILES, Path(scratch, "draft"))
        for sheet in draft.glob("css/*.css"):
            sheet.write_text(_with_imports(sheet), encoding="utf-8")
        compressor = Compressor(quiet=True)
        for path in _files_in(draft):
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        try:
            draft.rename(target)
        except OSError:
            # Another process starting beside us may have got there first.
            if not target.exists():
                raise
    return target


def _with_imports(sheet: Path) -> str:
    """Each `@import` would cost a browser a request, and only once this file had arrived."""
    text = sheet.read_text(encoding="utf-8")
    return _CSS_IMPORT.sub(lambda line: _with_imports(sheet.with_name(line[1])), text)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
