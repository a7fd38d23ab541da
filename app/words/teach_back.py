"""What a learner is asked and told in a teach-back."""

from weakspot.app.teach_back import TeachBackStep
from weakspot.home.words import day_name, shorten
from weakspot.session.teachback.conversation import SavedMiss, Sentence
from weakspot.trackers.markup import GAP, in_brief, plain

COMPARE = "Compare your words with what the material says"


def invitation(step: TeachBackStep) -> str:
    return f"Explain this as you would to a friend, without notes:\n{step.about}"


def ask_for_correction(sentence: Sentence) -> str:
    """With the row's question, if the correction will become its answer."""
    cue = plain(sentence.point.cue) if sentence.is_the_row else ""
    return f"{cue}\n{'What belongs in the gap?' if GAP in cue else 'What is right?'}".lstrip()


def step_news(step: TeachBackStep) -> list[str]:
    """What came of the learner's last step, a line for each thing."""
    news = ["Your correction is in the tracker."] if step.was_corrected else []
    if step.model_failure:
        news.append(f"The model asks no questions: {step.model_failure}. Your words are saved.")
    if not step.stage:
        news += [*map(_miss, step.misses)] or ["Nothing was marked."]
    return news


def _miss(miss: SavedMiss) -> str:
    point, receipt = miss
    fate = f"a weak spot, to be re-tested on {day_name(receipt.retest)}" if receipt.retest else receipt.saved
    return f"✗ {point.id}: {shorten(in_brief(point.cue))} ({fate}) {receipt.reason}".strip()
