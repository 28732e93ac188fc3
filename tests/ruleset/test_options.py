import pytest

from turnhall_ruleset import BadOptions, Choice, Flag, Info, Number, Text
from turnhall_ruleset.hosting import BadSeats, check_seats, option_text, resolve_options

INFO = Info(
    id="sample",
    title="Sample",
    min_seats=2,
    max_seats=4,
    hidden=False,
    options=[
        Flag("fast"),
        Number("size", 5, low=-10, high=2000),
        Choice("colour", "Red", ["Red", "Dark Blue"]),
        Text("deck", secret=True),
    ],
)


def test_defaults_fill_in_what_was_not_asked_for():
    assert resolve_options(INFO, {}) == {"fast": False, "size": 5, "colour": "Red", "deck": ""}


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        *(("fast", text, True) for text in ("true", " YES ", "On", "1", "ｔｒｕｅ")),
        *(("fast", text, False) for text in ("False", "no", "off", "0")),
        ("size", "-10", -10),
        ("size", " +7\t", 7),
        ("size", "2,000", 2000),
        ("size", "１２", 12),
        ("colour", "dark blue ", "Dark Blue"),
        ("deck", "  Ace King ", "Ace King"),
    ],
)
def test_an_option_is_read_as_people_type_it_and_its_stored_form_reads_back(name, text, value):
    read = resolve_options(INFO, {f" {name.upper()} ": text})[name]
    assert (read, type(read)) == (value, type(value))
    assert resolve_options(INFO, {name: option_text(read)})[name] == value


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"fast": "maybe"}, 'fast must be true or false, not "maybe"'),
        ({"fast": ""}, "fast must be true or false"),
        *(
            ({"size": text}, "size must be a whole number from -10 to 2000")
            for text in ("-11", "2001", "1.0", "1e3", "1_0", "1,5", "", "9" * 999)
        ),
        ({"colour": "green"}, "one of Red, Dark Blue"),
        ({"speed": "1"}, 'no option "speed"; its options are fast, size, colour, deck'),
        ({"fast": "1", "FAST": "1"}, "fast is given twice"),
        ({"deck": "x" * 1001}, "at most 1000 characters"),
        ({"deck": "a\x1b[2Jb"}, "no control codes"),
        ({"\x1b[2J": "1"}, r'no option "\x1b[2J"'),
    ],
)
def test_a_bad_option_gets_a_short_sentence_that_names_the_cause(asked, words):
    with pytest.raises(BadOptions) as caught:
        resolve_options(INFO, asked)
    assert words in str(caught.value)
    assert len(str(caught.value)) < 150


@pytest.mark.parametrize("seats", [-1, 1, 5])
def test_a_wrong_number_of_seats_is_told_the_range(seats):
    with pytest.raises(BadSeats, match=f"Sample is for 2 to 4 players, not {seats}"):
        check_seats(INFO, seats)
