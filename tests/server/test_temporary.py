"""Uploads and downloads that a kill cut short don't stay on the disk."""

import os
import subprocess
import sys
import time
from datetime import timedelta

import pytest

from games.support import temporary
from tests.support.server import ROOT, Server, environment

KILLED_MIDWAY = """
import os, django
django.setup()
from django.core.files.uploadedfile import TemporaryUploadedFile
from games.support import temporary
upload = TemporaryUploadedFile("memo.m4a", "audio/mp4", 0, None)
with temporary.path() as download:
    download.write_text("a voice")
    os._exit(1)
"""


@pytest.mark.slow
def test_the_next_start_erases_what_a_kill_left(tmp_path):
    settings = environment(tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    subprocess.run([sys.executable, "-c", KILLED_MIDWAY], cwd=ROOT, env=settings, check=False)
    assert len(list(tmp_path.glob("temporary/*"))) == 2
    with Server(tmp_path):
        assert not list(tmp_path.glob("temporary/*"))


def test_a_file_that_another_process_may_be_using_is_spared(settings, tmp_path):
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path
    with temporary.path() as old, temporary.path() as new:
        os.utime(old.parent, (0, time.time() - 7200))
        temporary.erase_leftovers(spare=timedelta(hours=1))
        assert list(tmp_path.iterdir()) == [new.parent]
    assert not list(tmp_path.iterdir())
