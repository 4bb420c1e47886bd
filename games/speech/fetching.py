"""From the name of a model, or a folder, to a folder that CTranslate2 can load."""

import hashlib
import io
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import cached_assets_path, hf_hub_download, list_repo_files
from tqdm import tqdm

__all__: list[str] = []

_CONVERTED = ("config.json", "tokenizer.json", "model.bin")
_WITH_CONVERTED = ("vocabulary.json", "vocabulary.txt", "preprocessor_config.json")
_MEGABYTE = 10**6


def _tell(news: str) -> None:
    print(news, flush=True)


class _Progress(tqdm):  # type: ignore[misc]
    """A line for each tenth of a large file, which reads as well in a log as in a terminal."""

    tenths = -1  # shared, since the hub may keep two bars for one file

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"file": io.StringIO(), "mininterval": 0, "miniters": 1})

    def display(self, *_args: Any, **_options: Any) -> None:
        if (self.total or 0) > 10 * _MEGABYTE and 10 * self.n // self.total > self.tenths:
            _Progress.tenths = int(10 * self.n // self.total)
            _tell(f"Speech model: {10 * self.tenths}% of {self.total / _MEGABYTE:.0f} MB")


def _needed(files: Collection[str]) -> list[str]:
    from games.speech import converting  # slow to import, and not needed at most starts

    if all(name in files for name in _CONVERTED):
        return [name for name in (*_WITH_CONVERTED, *_CONVERTED) if name in files]
    if missing := [name for name in converting.FILES if name not in files]:
        raise ValueError(
            "it is not a Whisper model for Transformers or for CTranslate2: "
            f"it lacks {', '.join(missing)}"
        )
    return list(converting.FILES)


def _download(name: str, into: Path) -> None:
    files = _needed(list_repo_files(name))
    _tell(f"Downloading the speech model {name}, once. You can play meanwhile.")
    for file in files:
        _Progress.tenths = -1
        hf_hub_download(name, file, local_dir=into, tqdm_class=_Progress)


def _convert(source: Path, ready: Path) -> None:
    from games.speech import converting

    _needed([file.name for file in source.iterdir()])
    _tell("Speech model: converting it to a smaller, quicker form")
    unfinished = ready.with_name("unfinished")
    unfinished.mkdir(exist_ok=True)
    converting.convert(source, unfinished)
    unfinished.rename(ready)


def _is_converted(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _CONVERTED)


def _key(folder: Path) -> str:
    """It changes when another model is put into the folder."""
    files = sorted((str(file), file.stat().st_mtime) for file in folder.resolve().iterdir())
    return hashlib.sha256(repr(files).encode()).hexdigest()[:16]


def fetch(model: str) -> Path:
    """Uses the network only if this model has never been fetched whole."""
    folder = Path(model).expanduser()
    if _is_converted(folder):
        return folder
    local = folder.is_dir()
    if not local and (folder.is_absolute() or model.startswith(".")):
        raise ValueError("there is no such folder")
    home: Path = cached_assets_path("wayside", "speech", _key(folder) if local else model)
    ready, download = home / "ready", home / "download"
    with FileLock(home / "lock"):  # several servers may start at once
        if not ready.exists():
            if not local:
                _download(model, download)
            if _is_converted(download):
                download.rename(ready)
            else:
                _convert(folder if local else download, ready)
            _tell(f"The speech model is ready, in {ready}")
        shutil.rmtree(download, ignore_errors=True)
    return ready
