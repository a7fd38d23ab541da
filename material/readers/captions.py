"""Read what was said, as sentences: from VTT, SRT and SBV captions, or from a transcript with no times."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from weakspot.material.blocks import Block, Document, Unread
from weakspot.material.limits import CannotRead
from weakspot.material.readers.cues import Cue, lines_of, spoken_words
from weakspot.material.readers.speech import sentence_starts
from weakspot.material.text import UNREAD, bare, clean, unwrapped, word_count
from weakspot.trackers.sources import Unit

_TIME = r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"[ \t]*{_TIME}[ \t]*(?:-+>|,)[ \t]*{_TIME}(?:\s.*)?")
# A speaker's, before the time. It is set apart or has capitals, as "The ratio is 1:10" has not.
_NAME = (
    r"(?:\[[^\W\d][\w.', -]{1,30}\]\s+|[^\W\d][\w.', -]{1,30}(?:\s\s|\t| (?=\())"
    r"|(?:[^\W_a-z][\w.',-]{0,30} ){1,4})"
)
_STAMP = re.compile(
    rf"^\s*[\[(]?{_TIME}(?: *-+> *{_TIME})?[\])]?(?=\s|$)"
    rf"|^{_NAME}\(?{_TIME}\)?:?\s*$|\[{_TIME}\]"
)
_PAUSE_SECONDS = 0.5
_LONGEST_REPEAT = 400
_FEWEST_ROLLING = 0.1  # of the cues


def has_times(source: str) -> bool:
    """Whether a text file is a transcript, whatever its name: it is full of times, and is no timetable."""
    lines = [line for line in source[:20_000].split("\n") if line.strip()]
    stamps = [found[0] for line in lines if (found := _STAMP.match(line))]
    times = [time for stamp in stamps for time in re.findall(_TIME, stamp)[:1]]
    is_timetable = (
        all(not hours and not fraction for hours, *_, fraction in times)
        and times[:1]
        and int(times[0][1]) > 1
    )
    return len(times) >= max(2, len(lines) / 6) and not is_timetable


def read_captions(source: str, title: str) -> Document:
    cues = list(_timed(source.split("\n")))
    if not cues:
        raise CannotRead("it holds no captions")
    return _spoken(cues, title, "t")


def read_transcript(source: str, title: str) -> Document:
    lines = source.split("\n")
    if any(map(_TIMING.fullmatch, lines[:20])):
        return read_captions(source, title)
    cues = [
        Cue(n, _STAMP.sub("", line), after_pause=not above.strip())
        for n, (above, line) in enumerate(pairwise(["", *lines]), 1)
        if not line.startswith("#")
    ]
    return _spoken(cues, title, "L")


def as_transcript(document: Document) -> Document:
    """A transcript that was saved from a word processor or a web page, read again as speech."""
    said = [block for block in document.blocks if block.kind == "text"]
    cues = [Cue(document.place(block.line), _STAMP.sub("", bare(block.text)), True) for block in said]
    spoken = _spoken(cues, document.title, document.unit)
    named = {one.place for one in document.unread}
    unheard = [one for one in spoken.unread if one.place not in named]
    return spoken._replace(unread=[*document.unread, *unheard])


def _timed(lines: Sequence[str]) -> Iterator[Cue]:
    timings = [(n, found) for n, line in enumerate(lines) if (found := _TIMING.fullmatch(line))]
    ended = 0.0
    for (n, timing), stop in zip(timings, [*(n for n, _ in timings[1:]), len(lines)], strict=False):
        # After a blank line come comments, and the next cue's number.
        text = "\n".join(lines[n + 1 : stop]).partition("\n\n")[0]
        text = re.sub(r"\n[ \t]*\d+\s*$", "", text) if stop < len(lines) and lines[stop - 1].strip() else text
        start = _seconds(*timing.groups()[:4])
        for part, (line, speaker) in enumerate(lines_of(text)):
            after_pause = not part and start - ended >= _PAUSE_SECONDS
            yield Cue(int(start), clean(line), after_pause, not part, speaker)
        ended = _seconds(*timing.groups()[4:])


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _spoken(cues: Sequence[Cue], title: str, unit: Unit) -> Document:
    said = _said_once(list(spoken_words(cues)))
    if not said:
        raise CannotRead("nothing is said in it")
    if "".join(cue.text for cue in said).isupper():  # as captions for television are
        said = [cue._replace(text=cue.text.lower()) for cue in said]
    text = "\n".join(cue.text for cue in said)
    starts = [0, *accumulate(len(cue.text) + 1 for cue in said)][:-1]
    pauses = {start for start, cue in zip(starts, said, strict=True) if cue.after_pause}
    turns = (starts[n] for n in range(1, len(said)) if said[n].speaker != said[n - 1].speaker)
    blocks, places = [], []
    for start, end in pairwise(sorted({0, *sentence_starts(text, set(starts), pauses), *turns, len(text)})):
        if sentence := unwrapped(piece := text[start:end]):
            places.append(said[bisect_right(starts, end - len(piece.lstrip())) - 1].place)
            blocks.append(Block("text", len(places), sentence))
    unread = [Unread("words that were not heard", cue.place) for cue in said if UNREAD in cue.text]
    return Document(title, blocks, "captions", unit, places, unread=unread)


def _said_once(cues: Sequence[Cue]) -> list[Cue]:
    """Where few cues repeat the one before, the captions do not roll, and the speaker did say it again."""
    unrolled = list(_unrolled(cues))
    is_rolling = len(set(cues) - set(unrolled)) > _FEWEST_ROLLING * len(cues)
    return unrolled if is_rolling else [cue for cue in cues if cue.text]


def _unrolled(cues: Iterable[Cue]) -> Iterator[Cue]:
    """The cues without repeats, since live captions show each line again as it rolls up or grows."""
    recent, lines = "", ["", ""]
    for cue in cues:
        text = cue.text
        if text in lines[-2:] and (word_count(text) > 2 or text == lines[-1]):
            continue
        sizes = range(min(len(text), len(recent)), 0, -1)
        repeated = next((text[:size] for size in sizes if recent.endswith(text[:size])), "")
        is_repeat = word_count(repeated) > 2 or repeated == lines[-1]
        whole_words = not re.fullmatch("[A-Za-z]{2}", text[max(len(repeated) - 1, 0) : len(repeated) + 1])
        lines = [lines[-1], text]
        new = text[len(repeated) :].strip() if is_repeat and whole_words else text
        if new:
            recent = unwrapped(f"{recent}\n{new}")[-_LONGEST_REPEAT:]
            yield cue._replace(text=new)
