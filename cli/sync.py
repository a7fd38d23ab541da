"""`weakspot sync`."""

import click

from weakspot.app.sync import Synced, set_up_git, sync, undo_sync
from weakspot.app.words import sync as words
from weakspot.cli.prompts import read_choice
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.home.words import count
from weakspot.writer.joining.deciding import Dispute


def _choices(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, int]:
    pairs = [one.partition("=")[::2] for one in given]
    if any(number not in ("1", "2") for _, number in pairs):
        raise click.BadParameter("write a difference's code and 1 or 2, such as 3fa85c=1")
    return {token: int(number) for token, number in pairs}


@click.command("sync")
@subject_argument
@click.option("--choose", metavar="CODE=N", multiple=True, callback=_choices, help="Settle one difference.")
@click.option("--dry-run", is_flag=True, help="Say what it would do, and change nothing.")
@click.option("--undo", is_flag=True, help="Put back the files that the last join replaced.")
@click.option("--git", "for_git", is_flag=True, help="Have `git pull` join this tracker, in this clone.")
@json_option
def command(
    subject: str, choose: dict[str, int], dry_run: bool, undo: bool, for_git: bool, as_json: bool
) -> int:
    """Join a tracker with its conflict copies, git's merge markers and other devices' histories.

    Every answer counts once, and edits to different cells are all kept. Where one cell was edited two ways,
    it asks which you want.

    \b
    weakspot sync biology
    """
    if undo + for_git + bool(dry_run or choose or as_json) > 1:
        raise click.UsageError("--undo and --git take no other option")
    if undo:
        say(words.put_back(undo_sync(subject)))
        return 0
    if for_git:
        private = set_up_git(subject)
        say("`git pull` now joins this tracker. Run this once on each of your other devices too.")
        if private:
            say(f"git no longer tracks {count(len(private), 'private file')}. Commit that.")
        return 0
    synced = sync(subject, choose, dry_run=dry_run)
    while synced.disputes and not (dry_run or as_json) and (chosen := _ask(synced)):
        synced = sync(subject, choose := choose | chosen)
    if as_json:
        print_json(words.as_data(synced))
    else:
        _tell(synced)
    return int(bool(synced.disputes) and not dry_run)


def _show(dispute: Dispute) -> None:
    say(words.question(dispute))
    for line in words.numbered(dispute, dispute.values):
        say(f"  {line}")


def _ask(synced: Synced) -> dict[str, int]:
    """Nothing, if the input ends first."""
    say(words.headline(synced))
    chosen = {}
    for dispute in synced.disputes:
        _show(dispute)
        if not (number := read_choice("Keep which? [1/2] ", "12")):
            return {}
        chosen[dispute.token] = int(number)
    return chosen


def _tell(synced: Synced) -> None:
    say(words.headline(synced))
    for dispute in synced.disputes:
        _show(dispute)
        say(f"  Choose with --choose {dispute.token}=1 or --choose {dispute.token}=2")
    for line in (*(() if synced.disputes else words.findings(synced.report)), *words.next_steps(synced)):
        say(line)
