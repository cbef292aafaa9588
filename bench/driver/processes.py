"""The contestants' processes, and the one way in which all of them are measured."""

import ctypes
import json
import os
import re
import subprocess
import tempfile
import threading
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from . import Refusal

PATIENCE_SECONDS = 90


class Process:
    """A child that ends with its `with` block."""

    def __init__(self, name, command, env=None):
        self.name = name
        self._errors = tempfile.TemporaryFile("w+", errors="replace")
        self._child = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | (env or {}),
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.kill()
        self._child.wait()
        self._errors.close()

    def url(self):
        """Where a server says that it listens."""
        return self._line_starting("listening on ").split()[-1]

    def counters(self):
        """What one of the harnesses has counted so far."""
        return self.ask("")

    def ask(self, line):
        """Gives a harness a line, and reads its answer."""
        self.require_alive()
        os.write(self._child.stdin.fileno(), f"{line}\n".encode())
        return json.loads(self._line_starting("{"))

    def stop_for_json(self):
        """Asks the process to end, and gives the document that it prints."""
        self._child.terminate()
        with self._patience():
            output = self._child.stdout.read()
        if not output:
            raise self._failure("printed no report")
        return json.loads(output)

    def usage(self):
        """The CPU time of all threads, dead ones too, the kernel's part of it, and the resident memory."""
        self.require_alive()
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self._child.pid, ctypes.byref(clock))
        system_ticks = int(self._proc("stat").rpartition(")")[2].split()[12])
        return {
            "cpu_seconds": time.clock_gettime(clock.value),
            "kernel_seconds": system_ticks / os.sysconf("SC_CLK_TCK"),
            "rss_kib": int(re.search(r"VmRSS:\s*(\d+)", self._proc("status"))[1]),
        }

    def jvm_flags(self):
        """The flags that a JVM was started with, less the class archive, which suits only its own class path."""
        words = self._proc("cmdline").split("\0")
        return [word for word in words[1 : words.index("-cp")] if "SharedArchiveFile" not in word]

    def require_alive(self):
        if self._child.poll() is not None:
            raise self._failure(f"ended early with code {self._child.returncode}")

    def _proc(self, name):
        return Path(f"/proc/{self._child.pid}/{name}").read_text()

    def _line_starting(self, prefix):
        with self._patience():
            for line in self._child.stdout:
                if line.startswith(prefix):
                    return line
        raise self._failure("did not answer")

    @contextmanager
    def _patience(self):
        timer = threading.Timer(PATIENCE_SECONDS, self._child.kill)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _failure(self, what):
        self._errors.seek(0)
        return Refusal(f"{self.name} {what}. {self._errors.read()[-1500:]}".strip())


class Window:
    """How counters and processes change between `open` and `close`."""

    def __init__(self, read_counters, processes, sessions):
        self.sessions = sessions
        self._read_counters = read_counters
        self._processes = processes
        self._first = self._last = {}

    def await_sessions(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (joined := self._read()["sessions"]) < self.sessions:
            if time.monotonic() > deadline:
                raise Refusal(f"only {joined} of {self.sessions} sessions joined")
            time.sleep(0.2)

    def open(self):
        self._first = self._read()

    def close(self):
        self._last = self._read()
        if self.last("sessions") != self.sessions:
            raise Refusal(f"only {self.last('sessions')} of {self.sessions} sessions stayed")

    @property
    def seconds(self):
        return self.change("at_seconds")

    def change(self, counter):
        return self._last[counter] - self._first[counter]

    def last(self, counter):
        return self._last[counter]

    def per_session_hz(self, counter):
        return self.change(counter) / self.sessions / self.seconds

    def cost(self, role, process, frames):
        """A process's figures, named after its role."""
        if frames == 0:
            raise Refusal(f"{process.name} handled no frame")
        first, last = self._first[process], self._last[process]
        cpu_seconds = last["cpu_seconds"] - first["cpu_seconds"]
        return {
            f"{role}_cpu_us_per_frame": cpu_seconds * 1e6 / frames,
            f"{role}_kernel_us_per_frame": (last["kernel_seconds"] - first["kernel_seconds"]) * 1e6 / frames,
            f"{role}_cores": cpu_seconds / self.seconds,
            f"{role}_rss_kib": last["rss_kib"],
        }

    def _read(self):
        counters = self._read_counters()
        return counters | {"at_seconds": time.monotonic()} | {each: each.usage() for each in self._processes}


def server_stats(url):
    """What `plaza serve` says at /stats, with its counters at the top too."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(url.replace("ws://", "http://") + "stats", timeout=30) as answer:
            stats = json.load(answer)
    except OSError as trouble:
        raise Refusal(f"plaza serve gave no statistics: {trouble}") from None
    return stats | stats["counters"]


def output_of(command, **options):
    """Runs a command to its end, and gives what it printed."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False, **options)
    except FileNotFoundError:
        raise Refusal(f"There is no {words[0]}. Install it first.") from None
    if done.returncode != 0:
        raise Refusal(f"{' '.join(words)} ended with code {done.returncode}. {(done.stdout + done.stderr)[-3000:]}")
    return done.stdout
