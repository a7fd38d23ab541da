"""Just enough English to find a sentence's verb, and the words that carry its meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache

from Stemmer import Stemmer

from weakspot.material.text import END_CODE, SPACELESS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _set("is are was were be been isn't aren't wasn't weren't")
AUXILIARIES = (BE - {"be", "been"}) | _set(
    "has have had does do did can cannot could must may might will would should doesn't don't didn't can't"
    " won't"
)
DETERMINERS = _set("a an the its their his her our your each every all any some no both many most several")
PREPOSITIONS = _set(
    "of in on at to for from with by into onto through between among over under about as than within without"
    " against during across per via up out off down like after before"
)
NEGATIONS = _set("not no never without none neither nor")
CONJUNCTIONS = _set("and or but if when because that which who where whose while since means")
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = dict(zip(f"{_SMALL} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
FUNCTION_WORDS = (
    AUXILIARIES
    | BE
    | DETERMINERS
    | PREPOSITIONS
    | _set(
        "and or but so if then that which who what when where why how this these those it they them we you i"
        " us not there here also very just more such other one s t re ve ll m d meant show shows know"
    )
)
_VERBS = _set(
    """
    abolish absorb accelerate accept account accumulate achieve acquire act activate adapt add adjust adopt
    affect agree allow alter amplify appear apply appoint argue arise assess assign assume attach attack
    attract avoid balance become begin behave believe belong bind block boil borrow break bring build burn
    buy calculate capture carry catalyse catalyze cause change check circulate claim collect combine come
    communicate compare compete compute conduct connect conserve consist constitute consume contain continue
    contract contribute control convert cool copy correspond cost count cover create credit cross debit
    decay decide decline decompose decrease defend define delete deliver denote depend depreciate deprive
    derive describe destroy detect determine develop dictate die differ diffuse digest disappear discover
    display dissolve distinguish distribute divide dominate draw drive drop earn eat elect eliminate emit
    employ enable encode encourage end ensure enter equal establish estimate evaluate evaporate evolve
    exceed exchange exclude excrete execute exert exist expand explain explore express extend fail fall feed
    fight filter find float flow focus follow form freeze fuse gain gather generate get give go govern grow
    guarantee handle happen heat help hide hold identify ignore imply impose improve include increase
    indicate induce infect influence inherit inhibit initiate insert interact introduce invade invent
    involve join keep kill lack last lead learn leave lend let lie limit link list live look lose lower
    maintain make map match maximise maximize mean measure melt migrate minimise minimize modify monitor
    move multiply need neutralise neutralize obey observe obtain occur offer open operate oppose orbit
    organise organize originate overlap owe own oxidise oxidize pass pay perform permit play point predict
    preserve prevent print process produce promote propose protect prove provide publish pump put raise
    range reach react read receive recognise recognize record recover recycle reduce refer reflect regulate
    relate relax release rely remain remove repeat replace report represent reproduce require resemble
    resist respond rest restore restrict result retain return reveal reverse rise rotate run satisfy save
    secrete seek sell send sense separate serve set share shift show sign signal sink slow sort specify
    speed split spread stabilise stabilize stand start state stay stimulate stop store strengthen suggest
    supply support suppress surround survive synthesise synthesize take teach tell tend terminate test track
    transfer transform translate transmit transport trap travel treat trigger turn undergo underlie unite
    update use vary weaken weigh win withstand work write yield
    """
)
_PAST = _set(
    "became began brought built fell fought found gave grew held kept led lost made rose took won wrote"
)
_PARTICIPLES = _PAST | _set("known given taken written shown done seen set put paid sold sent read run split")
_NEVER_NOUNS = _set(
    "allow become consist contain depend give include keep make occur produce provide require"
)
_ADVERBS = _set("not never always also only often usually still then just both all now")
_RELATIVES = _set("that which who whose where when to")
_MAY_BE_PLURAL = re.compile(f"(?:^(?:we|you|they|people|data|that|which)|[^su]s|[ir]a|{END_CODE})$")
_WORD = re.compile(rf"[^\W_{SPACELESS}]+|[{SPACELESS}]")


def content_words(text: str) -> list[str]:
    """Without their endings, so that "lease", "leases" and "leasing" are one."""
    return [one for piece in text.casefold().split() for one in _stems_in(piece)]


@lru_cache(maxsize=50_000)
def _stems_in(piece: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in _WORD.findall(piece) if word not in FUNCTION_WORDS)


def word_set(text: str) -> set[str]:
    return set(content_words(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer is not safe to share between threads, and is quick to make without a cache of its own.
    return str(Stemmer("english", 0).stemWord(word))


_VERB_STEMS = frozenset(map(stem, _VERBS))


def keys(words: Sequence[str]) -> list[str]:
    return [word.lower().replace("’", "'").strip('.,;:()"“”') for word in words]


def is_command(word: str) -> bool:
    return word in _VERBS or word in ("see", "note", "try", "do", "be", "choose", "click", "observe", "want")


def is_verb(word: str) -> bool:
    """In any of its forms."""
    return stem(word) in _VERB_STEMS or word in _PAST


def main_verb(words: Sequence[str]) -> int | None:
    """Where the first verb stands that has a subject before it. The words are `keys`."""
    in_clause = False
    for at in range(1, len(words) - 1):
        before = next((word for word in reversed(words[:at]) if not is_adverb(word)), "")
        if _is_finite(before, words[at], words[at + 1]) and not (in_clause and before in AUXILIARIES):
            if not in_clause:
                return at
            in_clause = False
        elif words[at] in _RELATIVES - {"to"}:
            in_clause = True
    # "Ended in" could as well describe a noun, but a year after it settles that.
    if len(words) < 4 or not re.fullmatch(r"\d{3,4}", words[-1]):
        return None
    past = (at for at in range(1, len(words) - 2) if words[at].endswith("ed") or words[at] in _PAST)
    return next((at for at in past if words[at + 1] in PREPOSITIONS), None)


def verb_end(words: Sequence[str], verb: int) -> int:
    """Past "is not usually made of" and the like, to where the news begins."""
    end, open_ended = verb + 1, words[verb] in AUXILIARIES
    while end < len(words) - 1 and open_ended:
        word = words[end]
        is_verb = word in _VERBS or word in _PARTICIPLES or word.endswith("ed")
        if not (is_verb or word in BE or word == "have" or is_adverb(word)):
            break
        end, open_ended = end + 1, not is_verb
    if end < len(words) - 2 and words[end] == "place" and words[end - 1].startswith(("take", "took")):
        end += 1
    if words[end : end + 2] in (["us", "to"], ["you", "to"], ["to", "be"], ["to", "as"]):
        return end + 2
    leads_on = end < len(words) - 1 and (words[end] in PREPOSITIONS or words[end] in ("us", "you", "that"))
    return end + 1 if leads_on else end


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (
        word.endswith("ly") and word not in _VERBS and word not in ("family", "assembly")
    )


def _is_finite(before: str, word: str, after: str) -> bool:
    if word in AUXILIARIES:
        return before != "to"
    if before in DETERMINERS or before in PREPOSITIONS or before in AUXILIARIES or not before:
        return False
    if after in AUXILIARIES or (after in ("of", "and", "or") and not word.startswith("consist")):
        return False
    if word in _VERBS:
        return bool(_MAY_BE_PLURAL.search(before)) and after[:-1] not in _NEVER_NOUNS
    if word.endswith("s"):
        verb_follows = after in _NEVER_NOUNS or after[:-1] in _NEVER_NOUNS
        return after in DETERMINERS or (_has_verb_ending(word) and not verb_follows)
    is_past = word in _PAST or word.endswith("ed")
    return is_past and (after in DETERMINERS or word in ("began", "became", "led"))


def _has_verb_ending(word: str) -> bool:
    return word.endswith("s") and not _VERBS.isdisjoint((word[:-1], word[:-2], word[:-3] + "y"))
