"""What the child process does: see child.py. Django is never set up in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.heavy.in_child import give_way

__all__: list[str] = []


class ModelFailed(Exception):
    """Its message is for the operator."""


class Heard(NamedTuple):
    text: str
    is_last: bool


def start() -> None:
    give_way(19)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")


@contextmanager
def _reporting() -> Iterator[None]:
    """The server would have to import a library to unpickle its errors."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModelFailed(f"{error}. Install the extra `speech`: see the README.") from None
    except Exception as error:
        raise ModelFailed(" ".join(str(error).split()) or type(error).__name__) from None


def fetch(model: str) -> None:
    with _reporting():
        from games.speech import fetching

        fetching.fetch(model)


def hear(model: str, recording: bytes, number: int, language: str, prompt: str) -> Heard:
    """One piece of a recording, counting from 0."""
    with _reporting():
        from games.speech import whisper

        left = whisper.pieces(recording)[number:]
        text = whisper.hear(model, left[0], language, prompt) if left else ""
        return Heard(text, len(left) <= 1)
