import pytest

from scenarios.rules.describe import when_words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("warband:witch-hunters", "the warband is Witch Hunters"),
        ("not warband:undead|orcs|dark-elves", "the warband is not Undead, Orcs or Dark Elves"),
        ("rival:evil|chaotic", "the other warband is Evil or Chaotic"),
    ],
)
def test_tags_are_told_as_names(written, words):
    assert when_words([written]) == words
