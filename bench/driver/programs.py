"""Builds plaza and the Java instruments, and installs the peers, each when it is first needed."""

import hashlib
import os
import shutil
import sys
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

INSTALLED = TARGET / "installed"
PLAZA_ENV = {"XDG_CACHE_HOME": str(INSTALLED / "cache")}


@cache
def plaza():
    """The launcher, laid out as in the release archive, so that it neither checks nor rebuilds the sources."""
    _say("building plaza")
    build = Path(output_of([ROOT / "bin" / "build-if-changed"]).strip())
    launcher = INSTALLED / "bin" / "plaza"

    def install():
        shutil.copytree(ROOT / "bin", INSTALLED / "bin")
        shutil.copytree(build / "lib", INSTALLED / "lib")
        output_of([launcher, "--version"], env=os.environ | PLAZA_ENV)

    _make(INSTALLED, [*(ROOT / "bin").iterdir(), *(build / "lib").iterdir()], install)
    return launcher


@cache
def classpath():
    """The instruments, on the very jars that plaza runs from."""
    plaza()
    folder = TARGET / "instruments"

    def build():
        _say("building the instruments")
        output_of(["mvn", "-B", "-q", "-Pbench", "-pl", "bench", "-am", "compile"], cwd=ROOT)
        shutil.copytree(TARGET / "classes", folder / "classes")

    _make(folder, [BENCH / "pom.xml", *(BENCH / "src").rglob("*.java"), *(INSTALLED / "lib").iterdir()], build)
    return f"{folder}/classes:{INSTALLED}/lib/*:{TARGET}/lib/*"


def java(flags, main_class, *arguments):
    return [JAVA, *flags, "-cp", classpath(), main_class, *arguments]


@cache
def k6():
    return _program("k6", "k6=1.2", "k6 v1.")


@cache
def node():
    return _program("node", "nodejs=22", "v22.")


@cache
def colyseus():
    """A folder that holds the harness and its packages."""
    source = PEERS / "colyseus"
    folder = DOWNLOADS / "colyseus"

    def install():
        _say("installing Colyseus from npm")
        shutil.copy(source / "package.json", folder)
        env = os.environ | {"PATH": f"{node().parent}{os.pathsep}{os.environ['PATH']}"}
        output_of(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"], cwd=folder, env=env)

    _make(folder, [source / "package.json"], install)
    shutil.copytree(source, folder, dirs_exist_ok=True)
    return folder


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
