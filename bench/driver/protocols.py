"""Trials of generators against servers that are not plaza's."""

from . import Refusal, commands, programs
from .method import K6_WARMUP
from .processes import Window


def plaza_json(method, load):
    """plaza's steps, sending moves to a WebSocket server and timing the answers."""
    flags = ["--scenario", programs.PEERS / "json" / "moves.yaml"]
    figures, report = _moves(
        method, load, lambda url, sessions: commands.loadgen(programs.plaza(), url, sessions, load.join_hz, *flags)
    )
    _require_answers(
        method, "plaza", figures, report["histograms"]["move_reply"]["count"], report["counters"]["timeouts"]
    )
    return figures


def k6_json(method, load):
    """A k6 script that does the same."""
    figures, summary = _moves(
        method, load, lambda url, sessions: commands.k6("moves.js", url, sessions, load.input_hz), K6_WARMUP
    )
    _require_answers(method, "k6", figures, summary["replies"], summary["timeouts"])
    return figures


def plaza_colyseus(method, load):
    """plaza in place of the SDK's bots, in Colyseus's match."""
    sessions = method.sessions(load)
    flags = ["--scenario", programs.PEERS / "colyseus" / "steer.yaml"]
    with (
        commands.node("Colyseus", "colyseus/server.js") as server,
        commands.loadgen(programs.plaza(), server.url(), sessions, load.join_hz, *flags) as client,
    ):
        method.measure(window := Window(server.counters, [server, client], sessions))
        counted = client.stop_for_json()["counters"]
    if counted["divergences"] or counted["rebuilds"] or counted["frames"] < window.last("patches") * 0.95:
        raise Refusal(f"plaza's clients did not apply all {window.last('patches')} patches: {counted}")
    figures = window.cost("client", client, window.change("patches"))
    figures |= method.work("plaza", load, window, "patches", "inputs")
    return figures | method.view("plaza", (counted["enters"] - counted["leaves"]) / sessions)


def _moves(method, load, start_client, warmup_share=1):
    """The client's figures, in which a frame is a move and its answer, and what it printed at its end."""
    sessions = method.sessions(load)
    with commands.node("the JSON server", "json/server.js") as server, start_client(server.url(), sessions) as client:
        window = Window(server.counters, [server, client], sessions)
        method.measure(window, warmup_share=warmup_share)
        printed = client.stop_for_json()
    figures = window.cost("client", client, window.change("answered"))
    figures |= method.work(client.name, load, window, "answered", "received")
    return figures | {"answered": window.last("answered")}, printed


def _require_answers(method, who, figures, timed, timeouts):
    if timed == 0 or (not method.is_smoke and (timeouts or timed < figures["answered"] * 0.99)):
        raise Refusal(f"{who} timed {timed} of {figures['answered']} answers, and had {timeouts} timeouts")
