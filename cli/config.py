"""`weakspot config`."""

import sys

import click

from weakspot.app.settings import (
    SETTING_NAMES,
    WHAT_IS_SENT,
    SettingsReport,
    agree_to_send,
    current_settings,
    try_model,
    try_similarity,
    update_settings,
    withdraw_agreement,
)
from weakspot.cli.shared import say


@click.command("config")
@click.argument("pairs", metavar="[SETTING VALUE]...", nargs=-1)
@click.option("--agree", is_flag=True, help="Agree to send material to the model's host.")
@click.option("--withdraw", is_flag=True, help="Take back your agreement, for every host.")
@click.option("--try", "try_it", is_flag=True, help="Make one small call to the model, with no material.")
def command(pairs: tuple[str, ...], agree: bool, withdraw: bool, try_it: bool) -> None:
    """Show or change the settings, and the tokens used today. An empty value brings back the default.

    \b
    weakspot config provider anthropic --agree --try
    weakspot config provider local url http://127.0.0.1:11434/v1 model llama3.2
    weakspot config probes none
    """
    if len(pairs) % 2 or any(name not in SETTING_NAMES for name in pairs[::2]):
        raise click.UsageError(f"give a value after each setting, from: {', '.join(SETTING_NAMES)}")
    changes = dict(zip(pairs[::2], pairs[1::2], strict=True))
    report = update_settings(changes) if changes else current_settings()
    host, is_new_host = report.settings.host, bool(changes.keys() & {"provider", "url"})
    if withdraw:
        report = withdraw_agreement()
    elif agree or (is_new_host and report.settings.needs_agreement and _agrees(host)):
        report = agree_to_send(host)
    _show(report)
    if try_it:
        if try_similarity():
            say("The similarity model works.")
        say(f"The model answered in {try_model():.1f} seconds.")


def _agrees(host: str) -> bool:
    return sys.stdin.isatty() and click.confirm(f"Send {WHAT_IS_SENT} to {host}?")


def _show(report: SettingsReport) -> None:
    say(str(report.file))
    for name, value in report.in_effect.items():
        say(f"  {name:<16} {value}".rstrip())
    settings = report.settings
    if settings.needs_agreement:
        say(f"\nNo model is used until you agree to send {WHAT_IS_SENT} to {settings.host}:")
        say("  weakspot config --agree")
    elif settings.has_model:
        where = f"You have agreed to send {WHAT_IS_SENT} to {settings.host}."
        say(f"\n{where if settings.host in settings.agreed else 'The model is on this machine.'}")
        say(f"Used today: {report.tokens_today:,} of {settings.daily_tokens:,} tokens.")
