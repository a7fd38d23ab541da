"""The words that were spoken in a caption's lines, without tags, speakers' names, sounds and notices."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import groupby
from typing import NamedTuple

from weakspot.material.text import UNREAD, unwrapped

# Only the tags that captions have, so that `x<y and y>0` and `List<String>` stay.
_TAG = re.compile(
    r"</(?i:[biuscv]|font|span|lang|ruby)>|<(?:[biuc]|ruby)(?:\.[\w.#-]+)?>"
    r"|<(?i:font|span)(?: +[\w-]+ *=[^<>]*)?>"
    r"|<([BIU])>(?=(?s:.*?)</\1>)|<lang [\w-]+>|<\d+:[\d:.]+>|<rt>[^<>]*(?:</rt>)?|<(?i:s>[^<>]*</s>)"
    r"|\{\\[^{}]{0,80}\}|\{/?[biu]\}"
)
_VOICE = re.compile(r"(?:^|(?<=[\s>]))<v(?:\.[\w.-]+)?(?:[ \t]+([^<>\n]{1,80}))?>")
_ENTITY = re.compile(r"&#?\w+;")

_NOISE = (
    r"music\w*|laugh\w*|chuckl\w+|giggl\w+|applau\w+|clap\w*|cheer\w*|cough\w*|sneez\w+|sigh(?:s|ing)?|throat"
    r"|silence|pauses?|noises?|beep\w*|ring(?:s|ing)|chim(?:es?|ing)|typing|gasp\w*|groan\w*|sniff\w*|snorts?"
    r"|chatter\w*|whisper\w*|blank_audio|no audio"
    r"|musi[kq]\w*|m[uú]sica|aplausos|risas|rires|lachen|音[楽乐]|музыка"
)
_UNHEARD = r"inaudible|unintelligible|indistinct\w*|indiscernible|cross-?talk|unclear|foreign|_+|\?+"
_IN_BRACKETS = re.compile(r"(?<!\S)(?:\[([^\[\]]{1,60})\]|\(([^()]{1,40})\))")
_SOUND = re.compile(rf"(?:[\w']+ ){{0,2}}(?:{_NOISE})(?: (?:play|continu|fad|stop|end|loud|soft)\w*)?", re.I)
_GAP = re.compile(rf"(?:\w+ )?(?:{_UNHEARD})(?: [\w:]+){{0,2}}", re.I)
_ASIDE = re.compile(r"\[[^\W\d_]+(?:[ ,'-]+[^\W\d_]+)+\]|\[[A-Z]?[a-z]{4,}\]|\[[A-Z]{6,}\]")
_TURN = re.compile(r"^\s*(?:-(?: (?!\d)|$|(?=[A-Z\[]))|>>+)\s*|[♪♫]")

_RECORD = r"(?:transcri\w+|caption\w*|subtitle\w*)"
_BY_MACHINE = r"(?:(?:auto\w*|computer|machine|AI)[- ]generated|generated (?:automatically|by AI))"
_NOTICE = re.compile(
    rf"[\[(](?=[^\[\]()]*{_RECORD})(?=[^\[\]()]*(?:{_BY_MACHINE}|automat|errors|accura))[^\[\]()]{{1,300}}[\])]"
    rf"|^(?:This |These )?(?:\w+ )?(?:{_BY_MACHINE} {_RECORD}|{_RECORD} (?:\w+ ){{0,2}}{_BY_MACHINE}).*"
    r"|^(?-i:Transcribed|Caption(?:s|ed|ing)|Subtitle[sd]) (?:\w+ed )?by .*",
    re.I | re.M,
)
_NOTICE_LINES = 4  # at each end

_LABEL = re.compile(
    r"(?P<name>[^\W\d_][\w.,'’@|/&() -]{0,60}?)(?::(?:\s+|$)|：)|\[(?P<square>[^\W\d_][\w.,' -]{0,40})\]:?\s*"
    r"|\((?P<round>[^\W\d_][\w.,'’ -]{0,40}|)\)(?::\s*|$)"
)
_ROLE = re.compile(
    r"(?:(?:unknown |male |female )?speaker|professor|lecturer|instructor|student|teacher|audience|narrator)"
    r"(?:[ _]?\d+| [A-Z])?|(?-i:(?:Dr|Prof|Professor|Mr|Mrs|Ms)\.?(?: [A-Z][\w.'-]*){1,3})",
    re.I,
)
_PARTICLE = re.compile(r"van|von|de[lnr]?|d[aiu]|l[ae]|bin|al|\(.*")


class Cue(NamedTuple):
    """One line of a caption."""

    place: int
    text: str
    after_pause: bool = False
    opens: bool = True  # it is its caption's first line
    speaker: str = ""


def lines_of(caption: str) -> Iterator[tuple[str, str]]:
    """Each line without its tags, and the speaker that a tag names for it."""
    for line in re.sub(r"(?i)<br ?/?>|\\N(?=[A-Z ])", "\n", _TAG.sub("", caption)).strip().split("\n"):
        voice = _VOICE.search(line)
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), _VOICE.sub("", line))
        yield text, (voice[1] or "") if voice else ""


def spoken_words(cues: Sequence[Cue]) -> list[Cue]:
    """The lines in which something is said, each with its speaker. What was not heard is UNREAD."""
    cues = [cue._replace(text=_TURN.sub("", cue.text).strip()) for cue in _without_notices(cues)]
    said = (cue._replace(text=_without_sounds(cue.text)) for cue in _with_speakers(cues))
    return list(_uninterrupted([cue for cue in said if cue.text]))


def _without_notices(cues: Sequence[Cue]) -> list[Cue]:
    """Without what a service says of its own captions, which it does at their start or their end."""
    kept = [cue for cue in cues if cue.text.strip()]
    for end in (slice(_NOTICE_LINES), slice(-_NOTICE_LINES, None)):
        text = "\n".join(cue.text.strip().replace("\n", " ") for cue in kept[end])
        lines = _NOTICE.sub(lambda notice: "\n" * notice[0].count("\n"), text).split("\n")
        kept[end] = [cue._replace(text=line) for cue, line in zip(kept[end], lines, strict=False)]
    return [cue for cue in kept if cue.text.strip()]


def _without_sounds(line: str) -> str:
    """Other brackets are a part of what was said, as in `[NaOH]`, unless their words fill the line."""

    def heard(found: re.Match[str]) -> str:
        words = (found[1] or found[2]).strip()
        return "" if _SOUND.fullmatch(words) else UNREAD if _GAP.fullmatch(words) else found[0]

    line = unwrapped(_IN_BRACKETS.sub(heard, line))
    return "" if _ASIDE.fullmatch(line) else line


def _with_speakers(cues: Sequence[Cue]) -> Iterator[Cue]:
    labels = [_LABEL.match(cue.text) for cue in cues]
    names = _speakers(cues, labels)
    speaker = ""
    for cue, label in zip(cues, labels, strict=True):
        if label and _name(label) in names:
            cue = cue._replace(text=cue.text[label.end() :], speaker=cue.speaker or _name(label))
        speaker = cue.speaker or speaker
        yield cue._replace(speaker=speaker)


def _name(label: re.Match[str]) -> str:
    return (label["name"] or label["square"] or label["round"] or "").strip()


def _speakers(cues: Sequence[Cue], labels: Sequence[re.Match[str] | None]) -> set[str]:
    """The labels that are names. One such as "Osmosis:" is a word that was said."""
    found = [(cue, label) for cue, label in zip(cues, labels, strict=True) if label]
    found = [(cue, label) for cue, label in found if _may_be_a_name(label)]
    uses = Counter(_name(label) for _, label in found)
    opening = [_name(label) for cue, label in found if cue.opens]
    # A meeting's captions put a name, of whatever form, before each.
    is_meeting = len(opening) >= 0.9 * sum(cue.opens for cue in cues) and len(set(opening)) < len(opening)
    names = {"", *(opening if is_meeting else ())}
    has_turns = any(count > 1 and _is_capitalised(name) for name, count in uses.items())
    for cue, label in found:
        name, starts_sentence = _name(label), not cue.text[label.end() :][:1].islower()
        is_full_name = _is_capitalised(name) and " " in name
        if (
            _ROLE.fullmatch(name)
            or (uses[name] > 1 and _is_capitalised(name) and (starts_sentence or is_full_name))
            or (is_full_name and has_turns and cue.opens)
            or (starts_sentence and is_full_name and (has_turns or not label["name"] or "," in name))
            or (starts_sentence and is_full_name and cue is cues[0])
            or (starts_sentence and label["name"] and re.fullmatch(r"[A-Z][A-Z .]{4,}", name))
        ):
            names.add(name)
    return names | set(_interrupters([label for _, label in found], names))


def _interrupters(labels: Sequence[re.Match[str]], names: set[str]) -> Iterator[str]:
    """Those who speak once. The speaker before is then named again, which shows that the turn had passed."""
    for before, label, after in zip(labels, labels[1:], labels[2:], strict=False):
        is_a_turn = _is_capitalised(_name(label)) and not label.string[label.end() :][:1].islower()
        if is_a_turn and _name(before) == _name(after) and _name(after) in names:
            yield _name(label)


def _may_be_a_name(label: re.Match[str]) -> bool:
    """A formula such as `[NaOH]` or a sound such as `[Music]` is none."""
    name = _name(label)
    is_formula = label["square"] and re.fullmatch(r"(?:[A-Z][a-z]?\d*)+", name) and ":" not in label[0]
    return len(name.split()) <= 6 and not (is_formula or _SOUND.fullmatch(name) or _GAP.fullmatch(name))


def _is_capitalised(name: str) -> bool:
    """Which a name in a script without capitals counts as, if it is short."""
    if name.lower() == name.upper():
        return len(name) <= 4
    return all(word[0].isupper() or _PARTICLE.fullmatch(word) for word in name.split())


def _uninterrupted(cues: Sequence[Cue]) -> Iterator[Cue]:
    """A line that another speaker puts into the middle of a sentence waits until that sentence ends."""
    turns = [list(turn) for _, turn in groupby(cues, lambda cue: cue.speaker)]
    waiting: list[Cue] = []
    for before, turn, after in zip([[], *turns], turns, [*turns[1:], []], strict=False):
        goes_on = before and after and before[-1].speaker == after[0].speaker and after[0].text[0].islower()
        if goes_on and len(turn) == 1 and not _is_finished(before[-1]) and before[-1] not in waiting[-1:]:
            waiting += turn
            continue
        for cue in turn:
            yield cue
            if waiting and (_is_finished(cue) or cue is turn[-1]):
                yield from (one._replace(place=cue.place) for one in waiting)
                waiting = []


def _is_finished(cue: Cue) -> bool:
    return cue.text.endswith((".", "?", "!", "。"))
