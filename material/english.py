"""Just enough English to find a sentence's verb, and the words that carry its meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache

from weakspot.material.text import SPACELESS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _set("is are was were be been isn't aren't wasn't weren't")
AUXILIARIES = (BE - {"be", "been"}) | _set(
    "has have had does do did can cannot could must may might will would should doesn't don't didn't can't won't"
)
DETERMINERS = _set("a an the its their his her our your each every all any some no both many most several")
PREPOSITIONS = _set(
    "of in on at to for from with by into onto through between among over under about as than within without"
    " against during across per via up out off down like after before"
)
_FUNCTION_WORDS = (
    AUXILIARIES
    | BE
    | DETERMINERS
    | PREPOSITIONS
    | _set(
        "and or but so if then that which who what when where why how this these those it they them we you i us"
        " not there here also very just more such other one s t re ve ll m d meant show shows know"
    )
)
_VERBS = _set(
    """absorb accept account act activate add affect allow alter appear apply arise assign assume attach attract
    avoid become begin belong bind block break bring build calculate carry catalyse catalyze cause change check
    combine come compare compute connect consist consume contain continue contract control convert copy correspond
    cost count cover create cross decide decline decrease define delete deliver depend derive describe destroy
    detect determine develop differ diffuse digest display dissolve divide drive emit enable encode end ensure enter
    equal establish estimate evaluate exceed execute exist expand explain express extend fail fall feed filter find
    flow follow form freeze generate get give go govern grow guarantee handle happen help hold identify ignore imply
    improve include increase indicate influence inhibit insert involve join keep lack last lead leave let lie limit
    link list live look lose lower maintain make map match maximise maximize mean measure melt minimise minimize
    modify move need obey occur offer open operate orbit own pass pay perform permit play point predict prevent
    print process produce promote protect provide pump put raise range reach react read receive record reduce refer
    reflect regulate relate release rely remain remove repeat replace report represent require resist respond rest
    result return reveal rise run save secrete sell send separate serve set share shift show slow sort specify split
    spread start state stay stimulate stop store supply support surround take tell tend test track transfer
    transform translate transmit transport travel treat trigger turn undergo update use vary work write yield"""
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
_OPINION = re.compile(
    r"\b(?:nice|easy|easier|tricky|elegant|great|good|bad|cool|fun|handy|helpful|useful|important|interesting|famous"
    r"|hard|difficult|powerful|careful|subtle|weird|creative|pretty|several ways|nothing|things?|stuff|lots?|bunch|etc)\b"
)
_WORD = re.compile(rf"[{SPACELESS}]|[^\W_{SPACELESS}]+")


def content_words(text: str) -> list[str]:
    """Without their endings, so that "lease", "leases" and "leasing" are one."""
    return [stem(word) for word in _WORD.findall(text.casefold()) if word not in _FUNCTION_WORDS]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ied|y|ing|ed|(?<!s)e?s|(?<=ss)es|e)$", "", word)


_VERB_STEMS = frozenset(map(stem, _VERBS))


def keys(words: Sequence[str]) -> list[str]:
    return [word.lower().replace("’", "'").strip('.,;:()"“”') for word in words]


def is_command(word: str) -> bool:
    return word in _VERBS or word in ("see", "note", "try", "do", "be", "choose", "click", "observe", "want")


def is_verb(word: str) -> bool:
    """In any of its forms."""
    return stem(word) in _VERB_STEMS


def is_opinion(text: str) -> bool:
    return bool(_OPINION.search(text))


def main_verb(words: Sequence[str]) -> int | None:
    """Where the first verb stands that has a subject before it. The words are `keys`."""
    in_clause = False
    for at in range(1, len(words) - 1):
        before = next((word for word in reversed(words[:at]) if not _is_adverb(word)), "")
        if _is_finite(before, words[at], words[at + 1]) and not (in_clause and before in AUXILIARIES):
            if not in_clause:
                return at
            in_clause = False
        elif words[at] in _RELATIVES - {"to"}:
            in_clause = True
    return None


def verb_end(words: Sequence[str], verb: int) -> int:
    """Past "is not usually made of" and the like, to where the news begins."""
    end, open_ended = verb + 1, words[verb] in AUXILIARIES
    while end < len(words) - 1 and open_ended:
        word = words[end]
        is_verb = word in _VERBS or word in _PARTICIPLES or word.endswith("ed")
        if not (is_verb or word in BE or word == "have" or _is_adverb(word)):
            break
        end, open_ended = end + 1, not is_verb
    if words[end : end + 2] in (["us", "to"], ["you", "to"], ["to", "be"]):
        return end + 2
    return end + (
        end < len(words) - 1 and (words[end] in PREPOSITIONS or words[end] in ("us", "you", "that"))
    )


def _is_adverb(word: str) -> bool:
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
        is_plural = before in ("we", "you", "they", "people", "data", "that", "which") or re.search(
            "[^su]s$|[ir]a$|\x06$", before
        )
        return bool(is_plural) and after[:-1] not in _NEVER_NOUNS
    if word.endswith("s"):
        verb_follows = after in _NEVER_NOUNS or after[:-1] in _NEVER_NOUNS
        return after in DETERMINERS or (_has_verb_ending(word) and not verb_follows)
    return (word in _PAST or word.endswith("ed")) and (
        after in DETERMINERS or word in ("began", "became", "led")
    )


def _has_verb_ending(word: str) -> bool:
    return word.endswith("s") and not _VERBS.isdisjoint((word[:-1], word[:-2], word[:-3] + "y"))
