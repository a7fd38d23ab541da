"""Points in running text: sentences that define a term, and sentences worth a gap."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.blocks import Block, Document, Found, render, under
from weakspot.material.finders import cues
from weakspot.material.finders.examples import variables_in
from weakspot.material.text import (
    CODE,
    EMPHASISED,
    HOLE,
    MATHS,
    STRONG,
    bare,
    markdown,
    sentences,
    unemphasised,
    word_count,
)

_DEFINES = re.compile(
    rf"(?P<article>An? |The (?:term |word )?)?(?:(?P<marked>{EMPHASISED})"
    rf"|(?P<plain>[\w'’-]+(?: [\w'’-]+){{0,2}}?))(?: \([^()]*\)| {MATHS})? (?P<verb>(?:is|are) defined as"
    rf"|refers? to|means|denotes|describes|is|are) "
    r"(?P<meaning>.+)"
)
_NOUN_PHRASE = re.compile(
    r"(?:an?|the|any|one of the) (?!(?:very|good|great|bit|little|lot|same|only|most) )"
)
_PLURAL_PHRASE = re.compile(
    r"the |(?!(?:\w+(?:ed|ly)|not|also|often|like|so|in|on|at|made|found|more|very|always)\b)"
    r"(?:[\w-]+,? ){0,4}?\w+[^us]s,? (?:that|which|of|in|with|for|to|between|where|responsible|\w+(?:ed"
    r"|ing)|found|made) "
)
_NARROWED = re.compile(r"\b(?:that|which|where|whose|when|used|composed|consisting|containing|made)\b")
_MEASURE = re.compile(
    r"the (?:process|study|set|number|amount|measure|rate|ratio|ability|sum|cost|difference)\b"
)
_NOT_A_TERM = re.compile(
    r"(?:^|\b)(?:there|each|every|all|some|most|many|one|two|both|no|not|never|always|only|very|must|your"
    r"|what|how|which|who|why|if|in|for|and|or|but|result|reason|answer|idea|goal|aim|point|trick|way|thing"
    r"|difference|example|exercise|note|tip|hint|warning|important|first|second|third|last|next|main|best"
    r"|key|is|are|do|does|when|while|let|since|because|as|although|so|then|at|on|to|with|by|from|another"
    r"|other|any|can|will)\b",
    re.I,
)
_CALLED = (
    r"\b(?:called|known as|termed|referred to as|refer to as|named|said to (?:be|have)) (?:an? |the |its )?"
)
_IS_CALLED = re.compile(
    r"(?P<thing>(?:An?|The|Each) [^,;:()]{8,110}?) (?P<verb>is|are) (?:called|known as|termed) "
    r"(?P<name>(?:an? |the )?[a-zA-Z-]+(?: [a-zA-Z-]+){0,2})(?: \([^()]*\))?\.$"
)
_KIND = r"(?:function|method|operator|command|keyword|statement|option|flag|module|class|word|program)"
_CODE_GAPS = [
    re.compile(pattern)
    for pattern in (
        rf"^(?:The (?:{_KIND} )?)?(?P<hidden>{CODE})(?: {_KIND})? (?:will [a-z]+|(?!is|has|was|as)[a-z]+s)\b",
        rf"^(?:The (?:{_KIND} )?)?(?P<hidden>{CODE})(?: {_KIND})? is an? .*\b(?:that|which|for)\b",
        rf"\b{_KIND} (?:called|named) (?P<hidden>{CODE}),? (?:that|which)\b",
        rf"\b(?:returns?|means|yields|evaluates to|defaults to|raises|using|[Uu]se) (?:the "
        rf"|an? )?(?P<hidden>{CODE})",
        rf"\b(?:is|are) (?:defined as|given by) (?P<hidden>{MATHS})\.?$",
    )
]
_NUMBER = r"\d+(?:[.,]\d+)*"
_VALUE = re.compile(
    rf"(?<![\w.\-–])(?P<hidden>[$£€]?{_NUMBER}(?:(?:[-–]| to ){_NUMBER})?)"
    r"(?= ?%| ?°| (?:percent|per cent|times|degrees|[µμnmck]?[mgl]|mL|[kM]?(?:Hz|J|Pa)|(?:kilo|milli|micro"
    r"|nano|centi)?(?:met(?:er|re)|gram|lit(?:er|re)|second)s|bits|bytes|minutes|hours|days|weeks|months"
    r"|years|chromosomes)\b)|\b(?:[Ii]n|[Bb]y|[Ss]ince|of) (?P<year>1\d{3}|20\d\d)\b(?![-–]|\.\d)"
)
_RUNS_ON = re.compile(
    r"(?:[:,;]|\b(?:as|by|if|is|are|that|like|get|use|i\.e|then)\.?)$"
)  # into a formula or an example
_COUNTED_LIST = re.compile(r"\b(?:two|three|four|five|six|seven|eight|[2-8]) [a-z].*:$|\b(?:are|includes?):$")
_SHORTEST_GAP_WORDS, _LONGEST_GAP_WORDS = 6, 45
_MOST_GAPS_A_PARAGRAPH = 3


def find_in_prose(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    variables = variables_in(document.blocks)
    for index, block in enumerate(blocks):
        if block.kind != "text" or block.marker == ":" or re.match(r"\W*(?:Example|Proof)\b", block.text):
            continue
        if index and blocks[index - 1].kind in ("maths", "code") and block.text[:1].islower():
            continue  # the rest of a sentence that began above
        gaps = 0
        for whole, line in sentences(block.text, block.line):
            sentence = cues.without_lead_in(whole)
            if sentence.rstrip('\x02\x04"”)').endswith("?") or _uses(sentence, variables):
                continue
            if listed := _list_after(sentence, under(blocks, index)):
                yield listed
            elif found := _definition(sentence, line, block.heading or document.title) or _name_for(
                sentence, line
            ):
                yield found
            elif gaps < _MOST_GAPS_A_PARAGRAPH and (found := _gap(sentence, line)):
                gaps += 1
                yield found


def _uses(sentence: str, variables: set[str]) -> bool:
    """Whether the sentence names a variable that only an example on the page defines."""
    quoted = " ".join(map(bare, re.findall(CODE, sentence)))
    return not variables.isdisjoint(re.findall(r"(?<![\w.-])[A-Za-z_]\w*(?![\w(])", quoted))


def _definition(sentence: str, line: int, heading: str) -> Found | None:
    if not (found := _DEFINES.fullmatch(sentence)):
        return None
    term, meaning = unemphasised(found["marked"] or found["plain"]), found["meaning"].rstrip(":")
    words = unemphasised(meaning)
    if word_count(meaning) < 4 or word_count(meaning) > 60 or not re.search(r"[.!\w\x06\x08]$", words):
        return None
    if (
        not _is_term(term)
        or not cues.stands_alone(term)
        or cues.points_elsewhere(meaning)
        or _RUNS_ON.search(sentence)
    ):
        return None
    if found["verb"] == "is" and not _NOUN_PHRASE.match(words):
        return None
    if found["verb"] == "are" and not _PLURAL_PHRASE.match(words):
        return None
    if found["plain"]:
        # Most plain "X is Y" sentences are remarks. These kinds define.
        explicit = found["verb"].startswith(("refer", "is defined", "are defined"))
        classified = found["verb"] in ("is", "are") and (
            cues.term_key(term) == cues.term_key(heading)
            or (re.match("an? ", words) and _NARROWED.search(words))
            or (_MEASURE.match(words) and (found["article"] != "The " or "\x07" in sentence))
        )
        if not (explicit or classified) or not cues.stands_alone(sentence.partition(",")[0]):
            return None
    return Found(cues.ask_meaning(term), markdown(meaning), line, cues.term_key(term), cues.SENTENCE_STRENGTH)


def _is_term(term: str) -> bool:
    return 0 < word_count(term) <= 5 and not _NOT_A_TERM.match(term) and not re.search(r"[:.!?,]$", term)


def _name_for(sentence: str, line: int) -> Found | None:
    found = _IS_CALLED.match(sentence)
    if not found or not cues.stands_alone(sentence) or word_count(found["thing"]) < 4:
        return None
    if re.search(r"\b(?:and|or|when|if|with|by|on|from|to|in)\b", found["name"]):
        return None
    cue = f"What {found['verb']} {markdown(found['thing'][0].lower() + found['thing'][1:])} called?"
    term = cues.term_key(re.sub(r"^(?:an?|the) ", "", found["name"]))
    return Found(cue, found["name"], line, term, cues.GAP_STRENGTH)


def _gap(sentence: str, line: int) -> Found | None:
    sentence = re.sub(r":$", ".", sentence) if word_count(sentence) >= 10 else sentence
    if not _SHORTEST_GAP_WORDS <= word_count(sentence) <= _LONGEST_GAP_WORDS or not cues.stands_alone(
        sentence
    ):
        return None
    if _RUNS_ON.search(sentence):
        return None
    for start, end, term in _worth_hiding(sentence):
        hidden, rest = sentence[start:end], sentence[:start] + HOLE + sentence[end:]
        rest = re.sub(rf"(?<={HOLE}) \((?:singular|plural|[A-Z]{{2,6}}s?\))[^()]*\)?", "", rest)
        told = cues.term_key(hidden)
        if told and f" {told} " not in " {} ".format(cues.term_key(re.sub(r"[,.;:()“”\"]", " ", bare(rest)))):
            return Found(markdown(rest), markdown(hidden), line, term and told, cues.GAP_STRENGTH)
    return None


def _worth_hiding(sentence: str) -> Iterator[tuple[int, int, str]]:
    """Where a term, a piece of code or a value stands. Values are no term, since many facts share one."""
    for marked in re.finditer(EMPHASISED, sentence):
        term = unemphasised(marked[0])
        # Italics also stress words and set off titles, so they need a sign that they name something.
        introduced = re.search(f"{_CALLED}$", sentence[: marked.start()])
        is_label = re.match(r"\s*[:–—-]\s", sentence[marked.end() :])
        if (marked[0].startswith(STRONG) or introduced) and _is_term(term) and len(term) > 1 and not is_label:
            yield marked.start(), marked.end(), term
    for pattern in _CODE_GAPS:
        if found := pattern.search(sentence):
            yield *found.span("hidden"), found["hidden"]
    values = list(_VALUE.finditer(sentence))
    if 0 < len(values) <= 2 and not re.search(r"\b(?:[Ii]f|[Ss]ay|[Yy]ou|example)\b", sentence):
        yield *values[-1].span(values[-1].lastgroup or 0), ""


def _list_after(sentence: str, items: Sequence[Block]) -> Found | None:
    if (
        not _COUNTED_LIST.search(unemphasised(sentence))
        or not 2 <= len(items) <= 8
        or word_count(sentence) < 4
    ):
        return None
    if not cues.stands_alone(sentence) or any(
        item.kind != "text" or word_count(item.text) > 12 for item in items
    ):
        return None
    return Found(markdown(f"{sentence} {HOLE}"), render(items), items[0].line)
