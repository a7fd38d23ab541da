"""Time the pages and commands on a year's study, each just after an answer and beside a whole Anki turn.

Exits with 1 if a target is missed. It reads the server's figures from /proc, so it needs Linux.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from timing import Run, anki_collection, anki_turn, compile_sources, run
from turn import AT

ROWS, ANSWERS, MOST_MIB = 20_000, 100_000, 150
WEAKSPOT = Path(sys.executable).with_name("weakspot")
NOON = AT[1]

# What is timed, with its target in Anki turns.
PAGES = {
    "Today": (f"/today?at={NOON}", 1),
    "Progress": (f"/progress?at={NOON}", 1),
    "One point": (f"/subjects/year/point?point=P77&at={NOON}", 1),
    "Readiness": (f"/subjects/year/readiness?at={NOON}", 3),
}
COMMANDS = {
    "`show`": (["show", "year", "P77"], 2),
    "`stats`": (["stats", "year", *AT], 2),
    "`due`": (["due", "year", *AT], 2),
    "`turn start`": (["turn", "start", "year", *AT], 2),
    "`exam`": (["exam", "year", *AT], 3),
}

Call = Callable[..., Run]


@contextmanager
def dashboard() -> Iterator[Call]:
    """A function that times one request to a real server. The memory is the server's peak so far."""
    serve = [str(WEAKSPOT), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        process, opener = Path("/proc", str(server.pid)), build_opener(ProxyHandler({}))

        def processor_seconds() -> float:
            in_user, in_system = (process / "stat").read_text().split()[13:15]
            return (int(in_user) + int(in_system)) / os.sysconf("SC_CLK_TCK")

        def call(route: str, **body: str) -> Run:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            request = Request(f"{address}/api{route}", json.dumps(body).encode() if body else None, headers)
            began, used = time.perf_counter(), processor_seconds()
            with opener.open(request) as reply:
                output = reply.read()
            seconds, used = time.perf_counter() - began, processor_seconds() - used
            (peak_kib,) = re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())
            return Run(seconds, int(peak_kib) / 2**10, output, used)

        try:
            assert server.stdout
            address, token = server.stdout.readline().decode().split()[-1].split("/#token=")
            yield call
        finally:
            server.terminate()


def require_written(reply: Run) -> None:
    if json.loads(reply.output)["saved"] != "written":
        sys.exit(f"The answer was not written: {reply.output.decode()}")


def answer_in_the_dashboard(call: Call) -> None:
    token = json.loads(call("/subjects/year/turn/start", at=NOON).output)["question"]["token"]
    call("/subjects/year/turn/answer", words="my answer", question=token, at=NOON)
    require_written(call("/subjects/year/turn/mark", result="correct", question=token, at=NOON))


def answer_by_command() -> None:
    """The session is ended, so that a `turn start` that follows begins a new one."""
    run(WEAKSPOT, "turn", "start", "year", *AT)
    require_written(run(WEAKSPOT, "turn", "answer", "year", "my answer", "--result", "correct", *AT))
    run(WEAKSPOT, "turn", "end", "year", *AT)


def measure(rounds: int, collection: Path) -> dict[str, list[tuple[Run, Run]]]:
    """For each thing that is timed, its runs, each with the Anki turn that followed it."""
    pairs = defaultdict(list)
    with dashboard() as call:
        for route, _ in PAGES.values():  # the first request for each loads its code
            call(route)
        for _ in range(rounds):
            for name, (route, _target) in PAGES.items():
                answer_in_the_dashboard(call)
                pairs[name].append((call(route), anki_turn(collection)))
    for _ in range(rounds):
        for name, (arguments, _target) in COMMANDS.items():
            answer_by_command()
            pairs[name].append((run(WEAKSPOT, *arguments), anki_turn(collection)))
    return pairs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--processor", action="store_true", help="compare processor time, on a busy machine")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the subject here for the next run")
    options = parser.parse_args()
    compile_sources()
    with TemporaryDirectory() as folder:
        made, home = options.keep or Path(folder, "made"), Path(folder, "home")
        if not (tracker := made / "year.md").exists():
            run(sys.executable, Path(__file__).with_name("year_subject.py"), tracker, str(ROWS), str(ANSWERS))
        os.environ["WEAKSPOT_HOME"] = str(shutil.copytree(made, home))
        first = run(WEAKSPOT, "stats", "year", *AT)
        pairs = measure(options.rounds, anki_collection(Path(folder), ROWS))

    print("| What | Weakspot | Anki | Ratio | Target | Memory |\n" + "|---" * 6 + "|")
    missed = first.mib >= MOST_MIB
    for name, (_, target) in (PAGES | COMMANDS).items():
        ours, anki = (median(pair[side].time(options.processor) for pair in pairs[name]) for side in (0, 1))
        mib = max(one.mib for one, _ in pairs[name])
        times = f"{ours * 1000:.0f} ms | {anki * 1000:.0f} ms | {ours / anki:.2f}"
        print(f"| {name} | {times} | {target} | {mib:.0f} MiB |")
        missed |= ours > target * anki or mib >= MOST_MIB
    seconds = first.time(options.processor)
    print(f"\nThe first `stats`, which builds the cache: {seconds:.1f} s, {first.mib:.0f} MiB.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
