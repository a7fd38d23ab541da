"""`weakspot install`."""

import click

from weakspot.app.extras import install_extra
from weakspot.cli.shared import say


@click.command("install")
@click.argument("extra", type=click.Choice(["ocr"]))
def command(extra: str) -> None:
    """Install OCR, which reads scans, photos of handouts and the text inside figures.

    It takes about 330 MiB, and reads on this computer. The next ingest of a subject reads what was left out.

    \b
    weakspot install ocr
    """
    install_extra(extra)
    say("OCR is installed. Ingest a subject again, and its scans and pictures will be read.")
