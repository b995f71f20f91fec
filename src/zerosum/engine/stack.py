"""Gives the compiled search, which recurses, enough stack on whichever thread calls it."""

from __future__ import annotations

import ctypes
import math
import os
import threading
from collections.abc import Callable
from typing import TypeVar

# The deepest search takes 240 plies of up to 9 KiB. A thread may have far less: 2 MiB under
# `ulimit -s unlimited`, 128 KiB with musl, or whatever `threading.stack_size` was given.
ENOUGH_BYTES = 4 * 2**20
_GIVEN_BYTES = 4 * ENOUGH_BYTES
_ATTRIBUTE_WORDS = 32  # More than any system's pthread_attr_t.

_Argument = TypeVar("_Argument")
_this_thread = threading.local()
_starting = threading.RLock()  # The size of new threads' stacks is one setting for the process.


def call_deep(
    work: Callable[[_Argument], object], argument: _Argument, stop: Callable[[], object]
) -> None:
    """Call `work(argument)` here, or on a thread of its own if this one's stack is small.

    `stop` must end the work soon. It is called if Ctrl-C interrupts the wait for that thread.
    """
    try:
        is_deep = _this_thread.is_deep
    except AttributeError:
        is_deep = _this_thread.is_deep = _stack_bytes() >= ENOUGH_BYTES
    if is_deep:
        work(argument)
        return

    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            work(argument)
        except BaseException as error:
            errors.append(error)
        done.set()

    thread = threading.Thread(target=run, name="zerosum", daemon=True)
    try:
        _start_deep(thread)
        done.wait()
    except BaseException:
        stop()
        if thread.is_alive():
            done.wait()
        raise
    if errors:
        raise errors[0]


def _start_deep(thread: threading.Thread) -> None:
    with _starting:
        usual = threading.stack_size(_GIVEN_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)


def _stack_bytes() -> float:
    """Return the size of this thread's stack, which is taken for ample if the system won't say."""
    libc, thread = ctypes.CDLL(None), ctypes.c_void_p(threading.get_ident())
    if hasattr(libc, "pthread_get_stacksize_np"):  # macOS
        libc.pthread_get_stacksize_np.restype = ctypes.c_size_t
        return int(libc.pthread_get_stacksize_np(thread))
    attributes, size = (ctypes.c_uint64 * _ATTRIBUTE_WORDS)(), ctypes.c_size_t()
    if not hasattr(libc, "pthread_getattr_np") or libc.pthread_getattr_np(thread, attributes):
        return math.inf
    libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
    libc.pthread_attr_destroy(attributes)
    return size.value


def _forget_lock() -> None:
    global _starting
    _starting = threading.RLock()  # A thread that held it did not survive the fork.


os.register_at_fork(after_in_child=_forget_lock)
