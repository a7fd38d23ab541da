"""`weakspot config`."""

import sys

import click

from weakspot.cli.shared import say
from weakspot.home.errors import Refusal
from weakspot.home.settings import FORMS, Settings, load_settings, settings_file
from weakspot.tutor import similarity
from weakspot.tutor.clients import USUAL_MODEL
from weakspot.tutor.config import change_settings
from weakspot.tutor.trial import WHAT_IS_SENT, try_model
from weakspot.tutor.usage import tokens_today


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
    if len(pairs) % 2 or any(name not in FORMS for name in pairs[::2]):
        raise click.UsageError(f"give a value after each setting, from: {', '.join(FORMS)}")
    changes = dict(zip(pairs[::2], pairs[1::2], strict=True))
    if "daily-tokens" in changes:
        changes["daily-tokens"] = changes["daily-tokens"].replace(",", "")
    if changes.get("similarity") == "on":
        similarity.fetch_model()
    settings = change_settings(changes) if changes else load_settings()
    if withdraw:
        settings = change_settings({"agreed": []})
    elif settings.needs_agreement and (agree or (changes.keys() & {"provider", "url"} and _agrees(settings))):
        settings = change_settings({"agreed": [*settings.agreed, settings.host]})
    elif agree and not settings.host:
        raise Refusal("no-model", "there is no host to agree to; set a provider first")
    _show(settings)
    if try_it:
        _try(settings)


def _agrees(settings: Settings) -> bool:
    return sys.stdin.isatty() and click.confirm(f"Send {WHAT_IS_SENT} to {settings.host}?")


def _show(settings: Settings) -> None:
    shown = settings._replace(url=settings.address, marking=settings.marker)
    if settings.provider == "anthropic":
        shown = shown._replace(
            model=shown.model or USUAL_MODEL, key_variable=shown.key_variable or "ANTHROPIC_API_KEY"
        )
    say(str(settings_file()))
    for name in FORMS:
        say(f"  {name:<16} {getattr(shown, name.replace('-', '_'))}".rstrip())
    if settings.needs_agreement:
        say(f"\nNo model is used until you agree to send {WHAT_IS_SENT} to {settings.host}:")
        say("  weakspot config --agree")
    elif settings.has_model:
        where = f"You have agreed to send {WHAT_IS_SENT} to {settings.host}."
        say(f"\n{where if settings.host in settings.agreed else 'The model is on this machine.'}")
        say(f"Used today: {tokens_today():,} of {settings.daily_tokens:,} tokens.")


def _try(settings: Settings) -> None:
    if settings.similarity == "on":
        similarity.similarity("one", "two")
        say("The similarity model works.")
    say(f"The model answered in {try_model(settings):.1f} seconds.")
