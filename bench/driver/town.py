"""Trials of the town over sockets. Each runs once, checks that the agreed work was done, and gives its figures."""

import random
from contextlib import ExitStack

from . import Refusal, commands, programs
from .method import K6_WARMUP, NODE_WARMUP
from .processes import Process, Window, server_stats

THINK_HZ = 10


class TownTrials:
    def __init__(self, method):
        self._method = method
        self._frame_bytes = {}

    def plaza(self, load):
        """`plaza serve` and `plaza loadgen`, as two processes."""
        (figures,) = self._at_once(load, plaza=(programs.plaza(), [], None)).values()
        self._frame_bytes[load.tick_hz] = figures["bytes_per_frame"]
        return figures

    def release(self, load):
        """Today's server and generator, while release 1.0's carry the same load beside them."""
        return self._at_once(load, today=(programs.plaza(), [], None), released=(programs.release(), [], None))

    def bot(self, load):
        """Clients with a bot and clients with none, in two towns that give each client an avatar."""
        world = ["--world", "class:plaza.bench.PlayerTown", "--classpath", programs.instruments()]
        return self._at_once(
            load, bot=(programs.plaza(), world, "plaza.bench.Seeker"), none=(programs.plaza(), world, None)
        )

    def floor(self, load, sockets):
        """Netty writing ready-made frames of plaza's size to a client that only counts them."""
        sessions = self._method.sessions(load)
        with self._floor_server(load, sockets) as server:
            command = commands.instrument("plaza.bench.Floor", "connect", sockets, server.url(), sessions)
            with Process("the floor's client", command) as client:

                def read():
                    return server.counters() | {"arrived": client.counters()["received"]}

                self._method.measure(window := Window(read, [server, client], sessions))
        return (
            window.cost("server", server, window.change("sent"))
            | window.cost("client", client, window.change("arrived"))
            | self._method.work("the floor", load, window, "arrived", "received")
        )

    def k6(self, load):
        """k6 receiving the floor's stream."""
        sessions = self._method.sessions(load)
        with (
            self._floor_server(load, "epoll") as server,
            commands.k6("receive.js", server.url(), sessions, load.input_hz, "--no-summary") as client,
        ):
            window = Window(server.counters, [server, client], sessions)
            self._method.measure(window, warmup_share=K6_WARMUP)
        # k6 confirms frames only with its inputs.
        work = self._method.work("k6", load, window, "confirmed", "received", load.tick_hz / load.input_hz)
        return window.cost("client", client, window.change("sent")) | work

    def colyseus(self, load, room):
        """A Colyseus room, and bots on its SDK."""
        sessions = self._method.sessions(load)
        with (
            commands.node("Colyseus", "colyseus/server.js") as server,
            commands.node("Colyseus's bots", "colyseus/client.js", server.url(), room, sessions) as client,
        ):
            window = Window(lambda: server.counters() | client.counters(), [server, client], sessions)
            self._method.measure(window, warmup_share=NODE_WARMUP)
        frames = window.change("received")
        figures = window.cost("server", server, frames) | window.cost("client", client, frames)
        figures |= self._method.work("Colyseus", load, window, "received", "inputs")
        figures |= self._method.view("Colyseus", window.last("held") / sessions)
        return figures | {
            "bytes_per_frame": window.change("bytes") / frames,
            "interest_us_per_frame": window.change("interest_seconds") * 1e6 / frames,
        }

    def _at_once(self, load, **arms):
        """Runs a server and a generator for each arm, all at the same time, so that they meet the same machine."""
        with ExitStack() as stack:
            # None is always the first to start.
            names = random.sample(list(arms), len(arms))
            runs = {name: _PlazaRun(stack, self._method, load, *arms[name]) for name in names}
            self._method.measure(*(run.window for run in runs.values()))
            return {name: runs[name].finish() for name in arms}

    def _floor_server(self, load, sockets):
        if load.tick_hz not in self._frame_bytes:
            raise Refusal("the size of plaza's frames is not known")
        arguments = ["serve", sockets, load.tick_hz, round(self._frame_bytes[load.tick_hz])]
        return Process("the floor", commands.instrument("plaza.bench.Floor", *arguments))


class _PlazaRun:
    """A server and its generator, which end with `stack`."""

    def __init__(self, stack, method, load, launcher, world_flags, bot_class):
        self._method, self._load, self._has_bot = method, load, bot_class is not None
        sessions = method.sessions(load)
        rates = ["--tick-rate", load.tick_hz, "-o", f"PingHz={load.input_hz}"]
        self._server = stack.enter_context(commands.serve(launcher, *rates, *world_flags))
        url = self._server.url()
        if bot_class:
            behaviour = ["--bot", f"class:{bot_class}", "--classpath", programs.instruments()]
        else:
            behaviour = ["--command-rate", load.input_hz]
        self._client = stack.enter_context(commands.loadgen(launcher, url, sessions, load.join_hz, *behaviour))
        self.window = Window(lambda: server_stats(url), [self._server, self._client], sessions)

    def finish(self):
        method, window = self._method, self.window
        counted = self._client.stop_for_json()["counters"]
        # A smoke run may share its machine, and a client that is starved for long enough gets its view again.
        if counted["divergences"] or (counted["rebuilds"] and not method.is_smoke) or not counted["value_checks"]:
            raise Refusal(f"plaza's clients did not verify every view: {counted}")
        if self._has_bot:
            found_hz = counted.get("found", 0) / counted["commands"] * self._load.input_hz
            method.require("the bot", "finds a second", found_hz, THINK_HZ, 0.05)
        frames = window.change("frames_sent")
        figures = window.cost("server", self._server, frames) | window.cost("client", self._client, frames)
        figures |= method.work("plaza", self._load, window, "frames_sent", "commands_applied")
        figures |= method.view("plaza", (counted["enters"] - counted["leaves"]) / window.sessions)
        return figures | {
            "bytes_per_frame": window.change("bytes_sent") / frames,
            "updates_per_frame": window.change("updates_sent") / frames,
            "server_allocated_bytes_per_frame": window.change("allocated_bytes") / frames,
        }
