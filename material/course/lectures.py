"""Which files belong to one lecture, and the order of the lectures. Names and folders tell."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from weakspot.material.course.model import File
from weakspot.material.english import content_words

_SERIES = (
    "lectures?|lect?|weeks?|wk|chapters?|chap|ch|units?|sessions?|class|lessons?|modules?|topic|day|[lw]"
)
_KINDS = (
    "slides?|decks?|notes?|handouts?|transcripts?|captions?|subtitles?|subs|recordings?|videos?|readings?|books?|labs?|exercises?|pdfs?|pptx|docx|html|vtt|srt|sbv|txt|whisper|auto|en|final|cop"
    "y"
)
_NUMBERED = re.compile(rf"(?<![a-z])(?:{_SERIES})[\s._#-]*(\d{{1,3}}(?:\.\d{{1,2}})?)(?!\d)")
_ORDINALS = [
    "i",
    "ii",
    "iii",
    "iv",
    "v",
    "vi",
    "vii",
    "viii",
    "ix",
    "x",
    "xi",
    "xii",
    "xiii",
    "xiv",
    "xv",
    "xvi",
    "xvii",
    "xviii",
    "xix",
    "xx",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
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
        place = 1 if label.numbers else 0 if any(map(_FIRST.fullmatch, label.words)) else 2
        return modules[label.module], place, label.numbers

    return [
        sorted(
            groups[label],
            key=lambda file: (_ORDER_IN_A_LECTURE.index(file.reading.kind), file.reading.unit == "page"),
        )
        for label in sorted(groups, key=rank)
    ]


def _labels(paths: Sequence[Path]) -> list[_Label]:
    root = (
        Path(os.path.commonpath([path.parent for path in paths]))
        if len({p.anchor for p in paths}) == 1
        else Path()
    )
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
    name = _SPELT.sub(lambda found: f"{found[1]}{_ORDINALS.index(found[2]) % 20 + 1}", name.casefold())
    found = _NUMBERED.search(name) or _DATE.search(name) or _NUMBER.search(_PART.sub("", name))
    return tuple(map(int, re.findall(r"\d+", " ".join(filter(None, found.groups()))))) if found else ()


def _words(name: str) -> frozenset[str]:
    words = re.findall(r"[^\W_]+", _NUMBERED.sub(" ", _PART.sub("", name.casefold())))
    return frozenset(word for word in words if not word.isdigit() and not _NO_SUBJECT.fullmatch(word))


def _join_lone_captions(groups: dict[_Label, list[File]]) -> None:
    """To written material in the same numbered folder or, if they have no number, to what they talk about."""
    written = [label for label, files in groups.items() if any(file.is_written for file in files)]
    by_folder: dict[object, _Label] = {
        (label.module, label.numbers[:-1]): label for label in reversed(written) if len(label.numbers) == 2
    }
    by_number = {(label.module, label.numbers): label for label in written if label.numbers}
    phrases: dict[_Label, set[tuple[str, str]]] = {}
    for label in [label for label, files in groups.items() if not any(file.is_written for file in files)]:
        if label.numbers:
            home = by_folder.get((label.module, label.numbers)) or by_number.get(
                (label.module, label.numbers[:-1])
            )
        else:
            phrases = phrases or {other: _phrases(groups[other]) for other in written}
            spoken = _phrases(groups[label])
            shares = {
                other: len(spoken & own) / min(len(own), len(spoken))
                for other, own in phrases.items()
                if spoken & own
            }
            home = max(shares, key=shares.__getitem__, default=None)
            home = home if home and shares[home] >= _SHARE_OF_PHRASES_SPOKEN else None
        if home:
            groups[home] += groups.pop(label)


def _phrases(files: Sequence[File]) -> set[tuple[str, str]]:
    return {
        pair for file in files for one in file.reading.passages for pair in pairwise(content_words(one.shown))
    }
