"""The terminal while a model marks or writes."""

from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input.typeahead import clear_typeahead

from weakspot.cli.study.panel import terminal_width

_NOTICEABLE_SECONDS, _POLL_SECONDS = 0.4, 0.05


@contextmanager
def while_waiting(message: str) -> Iterator[None]:
    """Says so only if it takes a moment. Keys pressed after that would act on an unseen screen."""
    keyboard, output = get_app_session().input, get_app_session().output
    width, done = terminal_width(), Event()

    def write(text: str) -> None:
        output.write_raw(text)
        output.flush()

    def watch() -> None:
        if done.wait(_NOTICEABLE_SECONDS):
            return
        write(message[:width])
        clear_typeahead(keyboard)
        is_last, is_stopped = False, False
        while not (is_last or is_stopped):
            is_last = done.wait(_POLL_SECONDS)
            is_stopped = any(press.key == "c-c" for press in keyboard.read_keys()) and not is_last
        write("\r\x1b[K")
        if is_stopped:
            interrupt_main()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    with suppress(KeyboardInterrupt):
        try:
            yield
        finally:
            done.set()
            watcher.join()
