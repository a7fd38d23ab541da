"""Run Weakspot from a checkout, with nothing installed but Python.

python3 run.py demo --study    any `weakspot` command
python3 run.py test [ARGS]     the tests
python3 run.py install ocr     adds what reads scans and photos
python3 run.py prove           the long fault tests, with their figures
python3 run.py lint            ruff and mypy
python3 run.py bench NAME      a benchmark; docs/developers/benchmarks.md lists them

The first run makes .venv and installs what the command needs.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
BENCHMARKS = {
    "turn",
    "ingest",
    "due",
    "find",
    "waiting",
    "marking",
    "recall",
    "exam",
    "dashboard",
    "lookup",
    "ocr",
    "year",
}
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]


def install(extra: str) -> None:
    """Install the project with one extra, unless this pyproject.toml was installed already."""
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV} (only this once) ...", file=sys.stderr)
    if not any(BIN.glob("pip*")) and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python could not make a virtual environment; on Debian or Ubuntu, install python3-venv.")
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT, stdin=subprocess.DEVNULL):
        sys.exit("The install failed; check the network and run this again.")
    stamp.write_bytes(wanted)


def lint() -> int:
    links = ROOT / "build" / "typing" / "weakspot"
    links.mkdir(parents=True, exist_ok=True)
    for package in ROOT.glob("*/__init__.py"):
        link = links / package.parent.name
        if os.name == "nt":  # where a link needs a privilege
            shutil.rmtree(link, ignore_errors=True)
            shutil.copytree(package.parent, link)
        elif not link.is_symlink():
            link.symlink_to(Path("../../..", link.name), target_is_directory=True)
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["mypy", "run.py", "benchmarks"])
    return max(subprocess.call([str(BIN / tool), *args], cwd=ROOT) for tool, *args in checks)


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python would run
        sys.exit(f"Weakspot needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task = args[0] if args else ""
    if task == "prove":
        os.environ["HYPOTHESIS_PROFILE"] = "long"
        return main(["test", "-q", "tests/faults", *args[1:]])
    install(task if task in ("test", "lint", "bench") else "")
    if task == "lint":
        return lint()
    if task == "test":
        # Or else each of the many processes that the tests start would compile the sources again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        return subprocess.call([str(BIN / "pytest"), *(args[1:] or IN_PARALLEL)], cwd=ROOT)
    if task == "bench":
        name, *options = args[1:] if set(args[1:2]) & BENCHMARKS else ["turn", *args[1:]]
        if name == "ocr":
            install("ocr")
        return subprocess.call([str(BIN / "python"), str(ROOT / "benchmarks" / f"{name}.py"), *options])
    command = [str(BIN / "weakspot"), *args]
    if os.name != "nt":  # Windows has no real exec
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
