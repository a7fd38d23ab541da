"""`weakspot new`."""

import sys

import click

from weakspot.app.cards import add_card, subject_for_cards
from weakspot.app.points import point_fields
from weakspot.cli.shared import input_text, json_option, print_json, say
from weakspot.cli.terminal import can_draw, drawing


@click.command("new", context_settings={"ignore_unknown_options": True})  # as in: what does ls -l show
@click.argument("words", metavar="QUESTION...", nargs=-1, required=True)
@click.option(
    "--in", "--subject", "subject", metavar="SUBJECT", help="Default: the only one, or else my-cards."
)
@click.option("--topic", metavar="TEXT", help="The heading to put it under. Default: Own cards.")
@click.option("--tag", "tags", metavar="NAME", multiple=True, help="A tag for it. Repeat this for more.")
@json_option
def command(
    words: tuple[str, ...], subject: str | None, topic: str | None, tags: tuple[str, ...], as_json: bool
) -> None:
    """Write a card of your own. The answer is typed next, or read from standard input.

    \b
    weakspot new what is a ledger
    echo "A proton donor" | weakspot new define an acid --in chemistry --tag exam
    """
    if not (question := " ".join(words).strip()):
        raise click.UsageError("the question is empty; give some words")
    place = subject_for_cards(subject)
    answer = _typed_answer(question, place.name) if can_draw() else _piped_answer()
    if answer is None:
        say("Nothing was stored.", err=True)
        raise click.Abort
    added = add_card(place, question, answer, topic=topic, tags=tags)
    if as_json:
        print_json({"subject": place.name, "file": str(added.file)} | point_fields(added.point))
        return
    subject_named = f"the new subject {place.name}" if added.is_new_subject else place.name
    say(f"Added {added.point.id} to {subject_named}, under {added.point.topic}.\n{added.file}")


def _piped_answer() -> str:
    if sys.stdin.isatty():
        say("Type the answer, and then Ctrl+D on a line of its own.", err=True)
    return input_text()


def _typed_answer(question: str, subject: str) -> str | None:
    from prompt_toolkit import PromptSession, print_formatted_text
    from prompt_toolkit.formatted_text import FormattedText
    from prompt_toolkit.key_binding import KeyBindings

    from weakspot.cli.layout import DIM, from_markdown, styled, wrap
    from weakspot.cli.study.panel import terminal_width
    from weakspot.cli.study.views import key_lines

    keys = KeyBindings()
    keys.add("c-d")(lambda event: event.current_buffer.validate_and_handle())
    keys.add("tab")(lambda event: event.current_buffer.insert_text("    "))
    # No indentation is carried over, since pasted code brings its own.
    keys.add("enter")(lambda event: event.current_buffer.newline(copy_margin=False))
    legend = [("Enter", "new line"), ("^D", "save"), ("^C", "cancel")]
    with drawing():
        width = terminal_width()
        heading = wrap(from_markdown(question, "bold") + styled(f" · {subject}", DIM), width)
        for line in heading + key_lines(legend, width):
            print_formatted_text(FormattedText(line))
        session = PromptSession[str]([("bold", "› ")], multiline=True, key_bindings=keys)
        try:
            return session.prompt()
        except (KeyboardInterrupt, EOFError):
            return None
