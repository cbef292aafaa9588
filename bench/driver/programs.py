"""Builds plaza and the Java instruments, and installs the peers, each when it is first needed."""

import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from . import Refusal
from .processes import output_of

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
TARGET = BENCH / "target"
PEERS = BENCH / "peers"
DOWNLOADS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "plaza-bench"
JAVA = Path(os.environ["JAVA_HOME"], "bin", "java") if os.environ.get("JAVA_HOME") else "java"

RELEASE_COMMIT = "09d98158ccf05baa26c5d6112016e5f02f23b3ea"

INSTALLED = TARGET / "installed"
PLAZA_ENV = {"XDG_CACHE_HOME": str(INSTALLED / "cache")}


@cache
def plaza():
    """The launcher, laid out as in the release archive, so that it neither checks nor rebuilds the sources."""
    _say("building plaza")
    lib = _build(ROOT)
    _make(INSTALLED, [*(ROOT / "bin").iterdir(), *lib.iterdir()], lambda: _install(ROOT, lib, INSTALLED))
    return INSTALLED / "bin" / "plaza"


@cache
def instruments():
    """The folder of the classes in bench/src."""
    plaza()
    folder = TARGET / "instruments"

    def build():
        _say("building the instruments")
        output_of(["mvn", "-B", "-q", "-Pbench", "-pl", "bench", "-am", "compile"], cwd=ROOT)
        shutil.copytree(TARGET / "classes", folder / "classes")

    _make(folder, [BENCH / "pom.xml", *(BENCH / "src").rglob("*.java"), *(INSTALLED / "lib").iterdir()], build)
    return folder / "classes"


def classpath():
    """The instruments, on the very jars that plaza runs from."""
    return f"{instruments()}:{INSTALLED}/lib/*:{TARGET}/lib/*"


@cache
def release():
    """The launcher of release 1.0, which is built from the history."""
    folder = DOWNLOADS / RELEASE_COMMIT

    def build():
        _say("building release 1.0")
        with tempfile.TemporaryDirectory() as sources:
            output_of(["git", "archive", "-o", f"{sources}/sources.tar", RELEASE_COMMIT], cwd=ROOT)
            output_of(["tar", "-x", "-f", "sources.tar"], cwd=sources)
            _install(Path(sources), _build(Path(sources)), folder)

    _make(folder, [], build)
    return folder / "bin" / "plaza"


@cache
def release_classpath():
    """Release 1.0's jars, and the instrument that times their tick."""
    jars = f"{release().parent.parent}/lib/*"
    source = PEERS / "release-1.0" / "ReleasedTicks.java"
    folder = TARGET / "release-instruments"
    _make(folder, [source], lambda: output_of([f"{JAVA}c", "-cp", jars, "-d", folder, source]))
    return f"{folder}:{jars}"


@cache
def k6():
    return _program("k6", "k6=1.2", "k6 v1.")


@cache
def node():
    return _program("node", "nodejs=22", "v22.")


@cache
def node_peers():
    """A copy of the peers' folder, with their packages."""
    folder = DOWNLOADS / "peers"

    def install():
        _say("installing Colyseus and ws from npm")
        shutil.copy(PEERS / "package.json", folder)
        env = os.environ | {"PATH": f"{node().parent}{os.pathsep}{os.environ['PATH']}"}
        output_of(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"], cwd=folder, env=env)

    _make(folder, [PEERS / "package.json"], install)
    shutil.copytree(PEERS, folder, dirs_exist_ok=True)
    return folder


def _build(checkout):
    """The folder of a checkout's jars."""
    return Path(output_of([checkout / "bin" / "build-if-changed"]).strip()) / "lib"


def _install(checkout, lib, folder):
    shutil.copytree(checkout / "bin", folder / "bin")
    shutil.copytree(lib, folder / "lib")
    output_of([folder / "bin" / "plaza", "--version"], env=os.environ | PLAZA_ENV)


def _program(name, package, version_prefix):
    found = shutil.which(name)
    if found and output_of([found, "--version"]).startswith(version_prefix):
        return Path(found)
    program = DOWNLOADS / name / "bin" / name
    if not program.exists():
        if not shutil.which("micromamba"):
            raise Refusal(f"Put {package} on PATH, or install micromamba to fetch it from conda-forge.")
        _say(f"installing {package} from conda-forge")
        output_of(["micromamba", "create", "-y", "-q", "-p", DOWNLOADS / name, "-c", "conda-forge", package])
    return program


def _make(folder, inputs, fill):
    """Fills a folder afresh, unless it was filled from inputs with these contents."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(inputs))).hexdigest()
    stamp = folder / f"made-from-{digest}"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill()
        stamp.touch()


def _say(doing):
    print(f"bench: {doing}", file=sys.stderr)
