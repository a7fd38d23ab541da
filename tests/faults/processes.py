"""Real processes for the fault tests. Where the system can fork, they start with Weakspot loaded."""

import multiprocessing
import os

if "forkserver" in multiprocessing.get_all_start_methods():
    CONTEXT = multiprocessing.get_context("forkserver")
    CONTEXT.set_forkserver_preload(
        ["weakspot.session", "weakspot.writer.notices", "fsrs", "pytest", "hypothesis"]
    )
else:
    CONTEXT = multiprocessing.get_context("spawn")


def start(target, *arguments):
    """Returns the process, and our end of the pipe that is its first argument."""
    ours, theirs = CONTEXT.Pipe(duplex=False)
    process = CONTEXT.Process(target=_run, args=(dict(os.environ), target, theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def messages(pipe):
    """Until its process has ended."""
    with pipe:
        while True:
            try:
                yield pipe.recv()
            except (EOFError, BrokenPipeError):
                return


def _run(environment, target, *arguments):
    os.environ.clear()  # the fork server has that of the first test
    os.environ.update(environment)
    target(*arguments)
