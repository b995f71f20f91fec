"""A real `zerosum serve`, on a free port of loopback."""

import re
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest
from support import HANG_SECONDS, guarded


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@pytest.fixture(scope="module")
def server():
    """Once a module's tests are done, it must have logged no error, and must stop on Ctrl-C."""
    command = [sys.executable, "-m", "zerosum", "serve", "--port", "0", "--searches", "2"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+", guarded(process.stdout.readline))
        assert address, process.stderr.read()
        yield Server(address[0], process)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=HANG_SECONDS)[1] == ""
    finally:
        process.kill()
        process.communicate()
