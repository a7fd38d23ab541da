"""`weakspot serve`."""

import sys
import threading
import webbrowser
from contextlib import suppress

import click

from weakspot.cli.shared import say


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port, or with 0 on any. The default is the first free one from 8741.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--phone", is_flag=True, help="Serve to your own network too, with a code for a phone to scan.")
@click.option("--new-token", is_flag=True, help="Lock out every browser that has the old address.")
def command(port: int | None, no_browser: bool, phone: bool, new_token: bool) -> None:
    """Study in a browser, with the source beside each mark. It shows the subjects of the home folder.

    \b
    weakspot serve
    weakspot serve --phone
    """
    from weakspot.dashboard.server import listening, network_addresses  # or `--help` would wait for them

    with listening(port, network_addresses() if phone else (), new_token=new_token) as server:
        here, *on_the_network = server.addresses
        say(f"Weakspot is at {here}")
        if on_the_network:
            _say_for_a_phone(on_the_network)
        say("Ctrl+C stops it. Every answer is saved as you go.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run()


def _say_for_a_phone(addresses: list[str]) -> None:
    import segno

    say("\nOn a phone on the same network:\n" + "\n".join(f"  {address}" for address in addresses))
    if sys.stdout.isatty():
        segno.make(addresses[0]).terminal(compact=True, border=2)
    say("This is not encrypted, so use it only on a network that you trust.\n")
