"""How the contestants that several trials share are started."""

from functools import cache

from . import programs
from .method import SOCKETS_PER_K6_USER
from .processes import Process


def serve(launcher, *flags):
    return Process("plaza serve", [launcher, "serve", "--port", 0, *flags], programs.PLAZA_ENV)


def loadgen(launcher, url, sessions, join_hz, *flags):
    """Runs until it is asked to stop, and then prints its report."""
    command = [launcher, "loadgen", url, "--json", "--clients", sessions, "--duration", "1h"]
    # Every trial has a warm-up of its own. Release 1.0 has no other, and so no such flag.
    if launcher == programs.plaza():
        command.append("--cold-start")
    return Process("plaza loadgen", [*command, "--ramp", f"{1 + sessions // join_hz}s", *flags], programs.PLAZA_ENV)


def k6(script, url, sessions, input_hz, *flags):
    command = [programs.k6(), "run", "--quiet", "--no-usage-report", "--no-thresholds", *flags]
    command += ["--address", "127.0.0.1:0", "--duration", "1h", "--vus", sessions // SOCKETS_PER_K6_USER]
    command += ["-e", f"URL={url}", "-e", f"SOCKETS={SOCKETS_PER_K6_USER}", "-e", f"INPUT_HZ={input_hz}"]
    return Process("k6", [*command, programs.PEERS / "k6" / script])


def node(name, script, *arguments):
    # A larger nursery is Node's usual remedy for a program that makes much short-lived garbage.
    command = [programs.node(), "--max-semi-space-size=64", programs.node_peers() / script, *arguments]
    return Process(name, command, {"NODE_ENV": "production"})


def instrument(main_class, *arguments, classpath=None):
    """The command for a Java instrument, with whatever flags the launcher gives `plaza serve`."""
    return [programs.JAVA, *_server_jvm_flags(), "-cp", classpath or programs.classpath(), main_class, *arguments]


@cache
def _server_jvm_flags():
    with serve(programs.plaza()) as server:
        server.url()
        return server.jvm_flags()
