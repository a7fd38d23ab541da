"""The calls that say what to revise, how study is going, and whether the learner will be ready."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from weakspot.app.coverage import coverage
from weakspot.app.due import due_report
from weakspot.app.exams import exam_outlook, set_exam
from weakspot.app.progress import stats_report
from weakspot.app.today import SITTING_LENGTH, day_of_subject, today
from weakspot.app.words.coverage import covered_in_words
from weakspot.app.words.due import coming_by_day, exam_headline, headlines, weak_spot_in_words
from weakspot.app.words.exams import forecast_in_words, why_no_forecast
from weakspot.app.words.stats import habits_in_words, totals_in_words
from weakspot.app.words.today import news_of, plan_of
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.home.words import at_most, count, day_name
from weakspot.reports.states import PointStatus
from weakspot.session.options import SessionOptions
from weakspot.skill.beside import Beside, naming
from weakspot.skill.calls import START, Call, Said, starting
from weakspot.skill.status import status

_MOST_LISTED = 4
_OF_FORECAST = ("Covered", "Recall")  # in the stats

_CRAM = starting("they want their weak points, whatever the dates", cram=True, length=SITTING_LENGTH)
_MOCK = starting("they want a mock exam", mock=SITTING_LENGTH)


def due(subject: Subject, *, at: At = None) -> Said:
    """What to revise now: how much, on which topics, and the weak spots."""
    [agenda], beside = due_report(subject, at=at).agendas, Beside.of(subject, at)
    said = [
        " ".join(headlines(agenda)),
        _listed("Due now, by topic:", _by_topic(agenda.due), beside),
        _listed("Weak spots, the soonest first:", [*map(weak_spot_in_words, agenda.weak_spots)], beside),
        f"Coming up: {coming_by_day(agenda)}." if agenda.coming else "",
    ]
    return beside.reply(_paragraphs(said), if_idle=[_way_in(subject, at), _CRAM])


def stats(subject: Subject, *, at: At = None) -> Said:
    """How study has gone, how much of the course that covers and, before an exam, the forecast."""
    (library, done), beside = stats_report(subject, at=at), Beside.of(subject, at)
    assert done
    if forecast := exam_outlook(subject, at=at).forecast:
        parts = {
            label: words for label, words in forecast_in_words(forecast).items() if label in _OF_FORECAST
        }
        outlook = f"For the exam on {day_name(forecast.plan.exam)}:\n{_labelled(parts)}"
    else:
        outlook = covered_in_words(coverage(subject).share)
    topics = (
        f"{one.right:.0%} right of {one.marks}: {one.topic or one.subject}" for one in done.weakest_topics
    )
    missed = (f"{one.misses} times: {one.point}" for one in done.missed_again)
    said = [
        f"{totals_in_words(library, done)}\n{_labelled(habits_in_words(done))}",
        outlook,
        _listed("Weakest topics:", [*topics], beside),
        _listed("Missed again and again:", [*missed], beside),
    ]
    return beside.reply(_paragraphs(said), if_idle=[_way_in(subject, at), _CRAM])


def exam(subject: Subject, date: str = "", *, at: At = None) -> Said:
    """Set or clear the exam's date, if one is given, and say whether the learner will be ready."""
    if date.strip():
        set_exam(subject, date.strip(), at)
    (_, tracker, forecast), beside = exam_outlook(subject, at=at), Beside.of(subject, at)
    if not forecast:
        setting = Call("they give the exam's date", "exam", {"date": "<YYYY-MM-DD>"})
        return beside.reply(f"{subject.name}: {why_no_forecast(tracker)}.", [setting])
    said = f"{exam_headline(subject, forecast.plan)}\n{_labelled(forecast_in_words(forecast))}"
    return beside.reply(said, if_idle=[_way_in(subject, at), _MOCK])


def of_the_most_urgent(
    call: Callable[..., Said], others: Mapping[str, Subject] | None = None, *, at: At = None
) -> Said:
    """`due` or `stats` where no subject is named: for the most urgent, after a line on each of the rest."""
    names = {subject: name for name, subject in (others or {}).items()}
    days = today(list(names), at=at)
    if not (first := next((day for day in days if day.tracker), None)):
        return status(others, at=at)
    rest = [
        f"{names.get(day.subject, day.subject.name)}: {news_of(day)}. {plan_of(day)}".strip()
        for day in days
        if day is not first
    ]
    said = call(first.subject, at=at)
    if rest:
        said.say = "\n- ".join(["Your other subjects:", *at_most(rest, _MOST_LISTED)]) + f"\n\n{said.say}"
    return naming(names.get(first.subject, first.subject.name), said)


def _way_in(subject: Subject, at: At) -> Call:
    """The call that begins the session that is suggested today, or resumes the open one."""
    return starting(START.when, **SessionOptions().for_next(day_of_subject(subject, at=at).offer).given)


def _by_topic(statuses: Sequence[PointStatus]) -> list[str]:
    topics = Counter(one.point.topic for one in statuses if one.point.topic)
    return [f"{count(points, 'point')}: {topic}" for topic, points in topics.most_common()]


def _listed(title: str, texts: Sequence[str], beside: Beside) -> str:
    """The first few, less any that would answer the open question, and how many more there are."""
    shown = beside.lines(texts[:_MOST_LISTED])
    more = [f"and {len(texts) - len(shown)} more"] if len(texts) > len(shown) else []
    return "\n- ".join([title, *shown, *more]) if shown else ""


def _labelled(parts: Mapping[str, str]) -> str:
    return "\n".join(f"- {label}: " + words.replace("\n", "\n  ") for label, words in parts.items())


def _paragraphs(said: Sequence[str]) -> str:
    return "\n\n".join(filter(None, said))
