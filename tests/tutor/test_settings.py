import pytest

from course_files import notes
from stock import stock
from support import AT, run
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home import Refusal
from weakspot.home.settings import Settings, load_settings, settings_file


@pytest.mark.parametrize(
    ("url", "needs_agreement"),
    [
        ("", False),
        ("http://localhost:11434", False),
        ("http://[::1]:8080/v1", False),
        ("https://agreed.example/v1", False),
        ("https://AGREED.example", False),
        ("https://other.example/v1", True),
        ("http://localhost.other.example", True),
        ("http://127.0.0.1.other.example", True),
        ("https://other.example/agreed.example", True),
    ],
)
def test_agreement_is_for_one_host(url, needs_agreement):
    settings = Settings("local", url=url, agreed=("agreed.example",))
    assert (settings.needs_agreement, settings.has_model) == (needs_agreement, not needs_agreement)


def test_a_local_model_only_suggests_unless_told_otherwise():
    assert Settings("local").marker == "suggest"
    assert Settings("local", marking="model").marker == "model"
    assert Settings("anthropic", agreed=("api.anthropic.com",)).marker == "model"
    assert Settings("anthropic", marking="model").marker == "self"


def test_a_change_keeps_the_learner_s_comments():
    notes(settings_file(), '# mine\nprobes = "all"  # for now\nmodel = "old"\n')
    assert run("weakspot", "config", "daily-tokens", "5000", "model", "").returncode == 0
    assert settings_file().read_text() == '# mine\nprobes = "all"  # for now\ndaily-tokens = 5000\n'


def test_a_new_provider_is_not_sent_to_the_last_one_s_address():
    change_settings({"provider": "local", "url": "https://lab.example", "key-variable": "LAB_KEY"})
    assert change_settings({"provider": "anthropic"}) == Settings("anthropic")


def test_turning_the_model_off_in_between_does_not_carry_its_address_over():
    change_settings({"provider": "local", "url": "https://lab.example", "agreed": ["lab.example"]})
    change_settings({"provider": "none"})
    assert change_settings({"provider": "anthropic"}).host == "api.anthropic.com"


@pytest.mark.parametrize(
    "pair",
    [
        ("key-variable", "sk-ant-SECRET"),
        ("url", "https://me:SECRET@lab.example"),
        ("url", "https://lab.example/v1?key=SECRET"),
        ("key", "SECRET"),
    ],
)
def test_a_key_is_neither_stored_nor_repeated(pair):
    done = run("weakspot", "config", *pair)
    assert done.returncode
    assert "SECRET" not in done.stdout + done.stderr
    assert not settings_file().exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_as_editors_save_it(encoding):
    notes(settings_file(), "probes = 5\r\nsimilarity = false\r\ndaily_tokens = 9", encoding)
    assert load_settings() == Settings(probes="5", daily_tokens=9)
    assert change_settings({"daily-tokens": "8"}) == load_settings() == Settings(probes="5", daily_tokens=8)


@pytest.mark.parametrize(
    "text",
    [
        'provider = "Local"',
        'provider\xa0= "local"',
        '# Mine\rprovider = "local"\r',
        'provider = "local"\nmarking = ""',
    ],
)
def test_a_setting_may_be_typed_or_pasted_loosely(text):
    notes(settings_file(), text)
    assert load_settings() == Settings(provider="local")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("probes = all", "this is not TOML"),
        ('probes = "some"', "probes must be all, none or"),
        ("prbes = 1", "no setting prbes"),
    ],
)
def test_a_mistake_is_named_by_line_and_study_goes_on(line, cause):
    notes(settings_file(), f'provider = "local"\n{line}\n')
    with pytest.raises(Refusal, match=f"settings.toml:2: .*{cause}"):
        load_settings()
    reply = session.start(stock().path, at=AT)
    assert "No model is used: " in reply.say
    assert reply.question.text == "What does FIFO assume?"


def test_config_mends_a_wrong_value():
    notes(settings_file(), 'probes = "some"\n')
    assert change_settings({"probes": "all"}).probes == "all"


def test_an_edit_by_hand_is_validated_afresh():
    change_settings({"probes": "all"})
    notes(settings_file(), 'probes = "none"')
    assert load_settings().probes == "none"
    notes(settings_file(), 'probes = "some"')
    with pytest.raises(Refusal, match="probes must be"):
        load_settings()
