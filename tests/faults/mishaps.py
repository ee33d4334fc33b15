"""What a forked command can be made to suffer. Each is called in the fork, before the command."""

import ctypes
import math
import os
import resource
import signal
import sys
from pathlib import Path
from typing import NamedTuple

PHASES = ("before", "amid", "after")  # the writing of a file's content; `after` is still before its renaming


class Moment(NamedTuple):
    name: str  # of a file
    phase: str = "before"
    time: int = 1  # that the command writes a file of that name
    written: int = 20  # bytes, by the phase `amid`


def signal_at(moment, *numbers):
    """The command also saves after every stretch, as a long one would in time."""
    from ogrefield.training import checkpoints

    checkpoints.SAVE_EVERY, checkpoints.SAVING_SHARE = 0, math.inf

    def send(*_):
        os.write(2, f"Signalled {moment.phase} {moment.name}\n".encode())
        for number in numbers:
            signal.raise_signal(number)

    def begin(size):
        if moment.phase == "before":
            send()
        elif moment.phase == "amid":
            signal.signal(signal.SIGXFSZ, send)
            _limit_files(size + moment.written)
        else:
            sync = os.fsync
            os.fsync = lambda _: (setattr(os, "fsync", sync), send())

    _when_writing(moment, begin)


def kill_after(seconds):
    signal_at(Moment(""))
    signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, seconds)


def fill_disk_at(moment):
    """From then on the system cuts every write short, as it does on a full disk, and for root too."""
    _when_writing(moment, lambda size: _limit_files(size + moment.written))


def fill_disk():
    _limit_files(20)


def obey_modes(**environment):
    """Takes away root's right to write where a folder's mode forbids it."""
    os.environ.update(environment)
    if os.geteuid() == 0:
        libc, version, override = ctypes.CDLL(None), 0x20080522, 1 << 1
        header, sets = (ctypes.c_uint32 * 2)(version, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, sets) == 0
        sets[0] &= ~override
        assert libc.capset(header, sets) == 0


def use_cache(folder, then=None):
    os.environ["OGREFIELD_CACHE"] = str(folder)
    if then:
        then()


def pretend_cores(count, then=None):
    os.sched_getaffinity = lambda _: range(count)
    if then:
        then()


def tell_of_writes():
    _watch_writes(lambda path: os.write(2, f"Wrote {path.absolute()}\n".encode()))


def lose_folder():
    Path.cwd().rmdir()


def close_reader(number):
    """As `| head` does, once it has had enough."""
    reading, writing = os.pipe()
    os.dup2(writing, number)
    os.close(reading)


def _limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def _when_writing(moment, act):
    """`act` is given the size that the file starts from."""
    times = []

    def count(path):
        if _meant_for(path).name == moment.name:
            times.append(path)
            if len(times) == moment.time:
                act(path.stat().st_size if path.exists() else 0)

    _watch_writes(count)


def _watch_writes(tell):
    def hear(event, details):
        if event == "open" and not isinstance(details[0], int) and details[2] & (os.O_WRONLY | os.O_RDWR):
            tell(Path(os.fsdecode(details[0])))

    sys.addaudithook(hear)


def _meant_for(path):
    """The file that a draft is to become."""
    frame = sys._getframe()
    while frame and frame.f_code.co_name != "write_atomically":
        frame = frame.f_back
    return frame.f_locals["path"] if frame else path
