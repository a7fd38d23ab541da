import pytest

from weakspot.trackers.fences import markdown_lines


@pytest.mark.parametrize(
    ("text", "nested", "kinds"),
    [
        ("a\n```py\nb\n```\nc", False, "prose fence code fence prose"),
        ("````\n```\n~~~~\n`````", False, "fence code code fence"),
        ("```a``` is a span", False, "prose"),
        ("~~~\nnever closed", False, "fence code"),
        ("> ```\n> a\n> ```", False, "prose prose prose"),
        ("> ```\n> a\n> ```", True, "fence code fence"),
        ("1. ```\n   a\n   ```", True, "fence code fence"),
    ],
)
def test_a_fence_is_closed_only_by_as_many_of_its_own_signs(text, nested, kinds):
    assert [line.kind for line in markdown_lines(text.split("\n"), nested=nested)] == kinds.split()
