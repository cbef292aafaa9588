"""Each method of Trials runs one contestant once, checks that it did the agreed work, and gives its figures."""

import json
import os
import resource
import statistics
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from functools import cached_property

from . import Refusal, programs
from .processes import Process, Window, output_of

TOWN_VIEW_ENTITIES = 540
SOCKETS_PER_K6_USER = 50


@dataclass(frozen=True)
class Load:
    sessions: int
    tick_hz: int = 20
    input_hz: int = 4


class Trials:
    def __init__(self, seconds, warmup, is_smoke):
        self._seconds = seconds
        self._warmup = warmup
        self._is_smoke = is_smoke
        self._frame_bytes = {}

    def plaza(self, load):
        """`plaza serve` and `plaza loadgen`, as two processes."""
        sessions = self._sessions(load)
        with self._serve("--tick-rate", load.tick_hz, "-o", f"PingHz={load.input_hz}") as server:
            url = server.url()
            command = [programs.plaza(), "loadgen", url, "--json", "--cold-start", "--clients", sessions, "--duration", "1h"]
            command += ["--command-rate", load.input_hz, "--ramp", f"{1 + sessions // 300}s"]
            with Process("plaza loadgen", command, programs.PLAZA_ENV) as client:
                window = Window(lambda: _stats(url), [server, client], sessions, self._warmup, self._seconds)
                counted = client.stop_for_json()["counters"]
        if counted["divergences"] or counted["rebuilds"] or not counted["value_checks"]:
            raise Refusal(f"plaza's clients did not verify every view: {counted}")
        frames = window.change("frames_sent")
        figures = window.cost("server", server, frames) | window.cost("client", client, frames)
        figures |= self._work("plaza", load, window, "frames_sent", "commands_applied")
        figures |= self._view("plaza", (counted["enters"] - counted["leaves"]) / sessions)
        self._frame_bytes[load.tick_hz] = window.change("bytes_sent") / frames
        return figures | {
            "bytes_per_frame": self._frame_bytes[load.tick_hz],
            "updates_per_frame": window.change("updates_sent") / frames,
            "server_allocated_bytes_per_frame": window.change("allocated_bytes") / frames,
        }

    def floor(self, load):
        """Netty writing ready-made frames of plaza's size to a client that only counts them."""
        sessions = self._sessions(load)
        with self._floor_server(load) as server:
            command = programs.java(self._jvm_flags, "plaza.bench.Floor", "connect", server.url(), sessions)
            with Process("the floor's client", command) as client:

                def read():
                    return server.counters() | {"arrived": client.counters()["received"]}

                window = Window(read, [server, client], sessions, self._warmup, self._seconds)
        return (
            window.cost("server", server, window.change("sent"))
            | window.cost("client", client, window.change("arrived"))
            | self._work("the floor", load, window, "arrived", "received")
        )

    def k6(self, load):
        """k6 receiving the floor's stream. It compiles nothing as it runs, so a third of the warm-up is plenty."""
        sessions = self._sessions(load)
        command = [programs.k6(), "run", "--quiet", "--no-usage-report", "--no-summary", "--no-thresholds"]
        command += ["--address", "127.0.0.1:0", "--duration", "1h", "--vus", sessions // SOCKETS_PER_K6_USER]
        command += ["-e", f"SOCKETS={SOCKETS_PER_K6_USER}", "-e", f"INPUT_HZ={load.input_hz}"]
        with self._floor_server(load) as server:
            command += ["-e", f"URL={server.url()}", programs.PEERS / "k6" / "receive.js"]
            with Process("k6", command) as client:
                window = Window(server.counters, [server, client], sessions, self._warmup / 3, self._seconds)
        work = self._work("k6", load, window, "confirmed", "received")
        return window.cost("client", client, window.change("sent")) | work

    def colyseus(self, load):
        """The town as one Colyseus room, and bots on its SDK."""
        sessions = self._sessions(load)
        folder, env = programs.colyseus(), {"NODE_ENV": "production"}
        # A larger nursery is Node's usual remedy for a server that makes much short-lived garbage.
        node = [programs.node(), "--max-semi-space-size=64"]
        with Process("Colyseus", [*node, folder / "server.js"], env) as server:
            with Process("Colyseus's bots", [*node, folder / "client.js", server.url(), sessions], env) as client:

                def read():
                    return client.counters() | server.counters()

                window = Window(read, [server, client], sessions, self._warmup * 2 / 3, self._seconds)
        frames = window.change("received")
        figures = window.cost("server", server, frames) | window.cost("client", client, frames)
        figures |= self._work("Colyseus", load, window, "received", "inputs")
        figures |= self._view("Colyseus", window.last("held") / sessions)
        return figures | {
            "bytes_per_frame": window.change("bytes") / frames,
            "interest_us_per_frame": window.change("interest_seconds") * 1e6 / frames,
        }

    def without_sockets(self, experiment):
        """One of plaza.bench.Experiments, in a JVM of its own. It runs flat out, so it needs a third of the time."""
        arguments = [experiment, self._warmup / 3, self._seconds / 3]
        return json.loads(output_of(programs.java(self._jvm_flags, "plaza.bench.Experiments", *arguments)))

    def start_up(self, *arguments):
        """A plaza command and an empty Java program in turn. The folder holds the captures a.cap and b.cap."""
        commands = {
            "plaza": [programs.plaza(), *arguments],
            "empty": [programs.JAVA, "-cp", programs.classpath().partition(":")[0], "plaza.bench.Empty"],
        }
        folder = self._captures.name if arguments[0] == "diff" else None
        runs = [
            {name: _time(command, folder) for name, command in commands.items()}
            for _ in range(1 if self._is_smoke else 5)
        ]
        return {
            f"{name}_{clock}": statistics.median(run[name][clock] for run in runs)
            for name in commands
            for clock in ("cpu_ms", "wall_ms")
        }

    @cached_property
    def _captures(self):
        folder = tempfile.TemporaryDirectory()
        for name in ("a.cap", "b.cap"):
            command = [programs.plaza(), "simulate", "--clients", 4, "--duration", "2s", "--capture", name]
            output_of(command, cwd=folder.name, env=os.environ | programs.PLAZA_ENV)
        return folder

    @cached_property
    def _jvm_flags(self):
        """Whatever the launcher gives `plaza serve`, PLAZA_JAVA_OPTS included."""
        with self._serve() as server:
            server.url()
            return server.jvm_flags()

    def _serve(self, *flags):
        return Process("plaza serve", [programs.plaza(), "serve", "--port", 0, *flags], programs.PLAZA_ENV)

    def _floor_server(self, load):
        if load.tick_hz not in self._frame_bytes:
            raise Refusal("the size of plaza's frames is not known")
        arguments = ["serve", load.tick_hz, round(self._frame_bytes[load.tick_hz])]
        return Process("the floor", programs.java(self._jvm_flags, "plaza.bench.Floor", *arguments))

    def _sessions(self, load):
        if not self._is_smoke:
            return load.sessions
        return 5 if load.sessions < 500 else max(SOCKETS_PER_K6_USER, load.sessions // 20)

    def _work(self, who, load, window, frames, inputs):
        rates = {}
        for what, counter, agreed_hz in (("frames", frames, load.tick_hz), ("inputs", inputs, load.input_hz)):
            hz = rates[f"{what}_per_session_hz"] = window.per_session_hz(counter)
            # A window's edges can cut off one burst, and k6 confirms frames only with its inputs.
            burst = load.tick_hz / load.input_hz if counter == "confirmed" else 1
            if hz == 0 or (not self._is_smoke and abs(hz - agreed_hz) > 0.05 * agreed_hz + burst / window.seconds):
                raise Refusal(f"{who} had {hz:.1f} {what} a second for each session, and not {agreed_hz}")
        return rates | {"sessions": window.sessions}

    def _view(self, who, entities):
        if entities == 0 or (not self._is_smoke and abs(entities / TOWN_VIEW_ENTITIES - 1) > 0.1):
            raise Refusal(f"{who} had {entities:.0f} entities in a view, and not about {TOWN_VIEW_ENTITIES}")
        return {"view_entities": entities}


def _stats(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(url.replace("ws://", "http://") + "stats", timeout=30) as answer:
            stats = json.load(answer)
    except OSError as trouble:
        raise Refusal(f"plaza serve gave no statistics: {trouble}") from None
    return stats | stats["counters"]


def _time(command, folder):
    def children_cpu_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, wall = children_cpu_seconds(), time.monotonic()
    output_of(command, cwd=folder, env=os.environ | programs.PLAZA_ENV)
    return {"cpu_ms": (children_cpu_seconds() - cpu) * 1000, "wall_ms": (time.monotonic() - wall) * 1000}
