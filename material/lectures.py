"""Which files belong to one lecture, and the order of the lectures. Names and folders tell."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from weakspot.material.english import NUMBER_WORDS, content_words
from weakspot.material.reading import File

_SERIES = (
    "lectures?|lect?|weeks?|wk|chapters?|chap|ch|units?|sessions?|class|lessons?|modules?|topic|day|[lw]"
)
_KINDS = (
    "slides?|decks?|notes?|handouts?|transcripts?|captions?|subtitles?|subs|recordings?|videos?|readings?"
    "|books?|labs?|exercises?|pdfs?|pptx|docx|html|vtt|srt|sbv|txt|whisper|auto|en|final|copy"
)
_NUMBERED = re.compile(rf"(?<![a-z])(?:{_SERIES})[\s._#-]*(\d{{1,3}}(?:\.\d{{1,2}})?)(?!\d)")
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_NUMERALS = NUMBER_WORDS | {numeral: n for n, numeral in enumerate(_ROMAN.split(), 1)}
_ORDINALS = {word: n for word, n in _NUMERALS.items() if 1 <= n <= 20}
_SPELT = re.compile(rf"(?<![a-z])((?:{_SERIES})[\s._-]+)({'|'.join(_ORDINALS)})(?![a-z])")
_DATE = re.compile(r"(?<!\d)(20\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?!\d)")
_NUMBER = re.compile(
    r"(?<![a-z\d])(\d{1,3}(?:\.\d{1,2})?)[a-e]?(?![a-z\d])|(?:slides?|notes?)(\d{1,2})(?!\d)"
)
_PART = re.compile(r"(?<![a-z])(?:part|pt|v|version)[\s._-]*\d+|\(\d\)$")
_NO_SUBJECT = re.compile(f"{_SERIES}|{_KINDS}|[a-z]")
_FIRST = re.compile(r"intro\w*|overview|preface|index|readme|welcome")
_ORDER_IN_A_LECTURE = ("slides", "notes", "captions", "exercise")
_SHARE_OF_PHRASES_SPOKEN = 0.08

_Phrases = set[tuple[str, str]]


class _Label(NamedTuple):
    module: tuple[str, ...]  # the folders that name a part of the course, and no kind of file or lecture
    numbers: tuple[int, ...]
    words: frozenset[str]


def lectures_of(files: Sequence[File]) -> list[list[File]]:
    """Numbered lectures go by their numbers, and the others follow in the order given."""
    labels = _labels([file.path for file in files])
    groups: dict[_Label, list[File]] = defaultdict(list)
    named = {label._replace(numbers=()): label for label in reversed(labels) if label.numbers and label.words}
    for file, label in zip(files, labels, strict=True):
        label = label if label.numbers else named.get(label, label)
        groups[label._replace(words=frozenset()) if label.numbers else label].append(file)
    _join_lone_captions(groups)
    modules = {module: n for n, module in enumerate(dict.fromkeys(label.module for label in labels))}

    def rank(label: _Label) -> tuple[int, int, tuple[int, ...]]:
        if label.numbers:
            return modules[label.module], 1, label.numbers
        return modules[label.module], 0 if any(map(_FIRST.fullmatch, label.words)) else 2, ()

    return [sorted(groups[label], key=_rank_in_its_lecture) for label in sorted(groups, key=rank)]


def _rank_in_its_lecture(file: File) -> tuple[int, bool]:
    return _ORDER_IN_A_LECTURE.index(file.reading.kind), file.reading.unit == "page"


def _labels(paths: Sequence[Path]) -> list[_Label]:
    on_one_drive = len({path.anchor for path in paths}) == 1
    root = Path(os.path.commonpath([path.parent for path in paths])) if on_one_drive else Path()
    parts = [path.relative_to(root).parts if path.is_relative_to(root) else path.parts for path in paths]
    types = defaultdict[tuple[str, ...], set[str]](set)
    for *folders, name in parts:
        for depth in range(len(folders)):
            if _words(folders[depth]) and not _numbers(folders[depth]):
                types[tuple(folders[: depth + 1])].add(Path(name).suffix.lower())
    uses = Counter((folder[:-1], suffix) for folder, suffixes in types.items() for suffix in suffixes)
    # Folders that each hold their own type of file sort by kind, whatever they are called.
    modules = {
        folder for folder, own in types.items() if any(uses[folder[:-1], suffix] > 1 for suffix in own)
    }
    labels = []
    for *folders, name in parts:
        module = tuple(folder for n, folder in enumerate(folders, 1) if tuple(folders[:n]) in modules)
        outer, own = tuple(n for folder in folders for n in _numbers(folder)), _numbers(Path(name).stem)
        labels.append(_Label(module, outer if own == outer else outer + own, _words(Path(name).stem)))
    return labels


def _numbers(name: str) -> tuple[int, ...]:
    name = _SPELT.sub(lambda found: f"{found[1]}{_ORDINALS[found[2]]}", name.casefold())
    found = _NUMBERED.search(name) or _DATE.search(name) or _NUMBER.search(_PART.sub("", name))
    return tuple(map(int, re.findall(r"\d+", " ".join(filter(None, found.groups()))))) if found else ()


def _words(name: str) -> frozenset[str]:
    words = re.findall(r"[^\W_]+", _NUMBERED.sub(" ", _PART.sub("", name.casefold())))
    return frozenset(word for word in words if not word.isdigit() and not _NO_SUBJECT.fullmatch(word))


def _join_lone_captions(groups: dict[_Label, list[File]]) -> None:
    """To written material in the same numbered folder or, if they have no number, to what they talk about."""
    written = [label for label, files in groups.items() if any(file.is_written for file in files)]
    in_folders = [label for label in written if len(label.numbers) == 2]
    by_folder = {(label.module, label.numbers[:-1]): label for label in reversed(in_folders)}
    by_number = {(label.module, label.numbers): label for label in written if label.numbers}
    phrases: dict[_Label, _Phrases] = {}
    lone = [label for label, files in groups.items() if not any(file.is_written for file in files)]
    for label in lone:
        module, numbers, _ = label
        if numbers:
            home = by_folder.get((module, numbers)) or by_number.get((module, numbers[:-1]))
        else:
            phrases = phrases or {other: _phrases(groups[other]) for other in written}
            home = _talked_about(_phrases(groups[label]), phrases)
        if home:
            groups[home] += groups.pop(label)


def _talked_about(spoken: _Phrases, written: dict[_Label, _Phrases]) -> _Label | None:
    def share(label: _Label) -> float:
        return len(spoken & written[label]) / (min(len(spoken), len(written[label])) or 1)

    best = max(written, key=share, default=None)
    return best if best and share(best) >= _SHARE_OF_PHRASES_SPOKEN else None


def _phrases(files: Sequence[File]) -> _Phrases:
    return {
        pair for file in files for one in file.reading.passages for pair in pairwise(content_words(one.shown))
    }
