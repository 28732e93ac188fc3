import re

import pytest

from tests.terminal.running import piped
from turnhall import Match
from turnhall.v1.match_pb2 import Form
from turnhall_service.cli.terminal import forms

OFFER = Form(
    name="offer",
    fields=[
        {
            "name": "to",
            "type": "OPTION_TYPE_CHOICE",
            "choices": ["Bo", "Al Li"],
            "default_value": "Bo",
        },
        {
            "name": "cards",
            "type": "OPTION_TYPE_PICK",
            "choices": ["2C", "2C", "QS"],
            "min_value": 1,
        },
        {"name": "note", "type": "OPTION_TYPE_TEXT"},
    ],
)


@pytest.mark.parametrize(
    ("typed", "line", "missing"),
    [
        ("offer ", "offer ", ["to", "cards", "note"]),
        ("offer CARDS=QS", 'offer CARDS=QS to="Bo" note=""', []),
        ('offer note="a \\" to=b cards=c"', 'offer note="a \\" to=b cards=c" to="Bo"', ["cards"]),
        ("offer Bo QS", "offer Bo QS", []),
        ("offer crads=QS", "offer crads=QS", []),
    ],
)
def test_defaults_are_added_only_to_a_line_that_names_some_of_its_fields(typed, line, missing):
    draft = forms.begin(OFFER, typed, Match())
    assert (draft.line, [each.name for each in draft.missing]) == (line, missing)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("offer", []),
        ("other ", []),
        ("offer to=Bo ", ["cards=", "note="]),
        ("offer to=A", ["Bo", '"Al Li"']),
        ("offer to=Bo cards=QS,", ["2C", "QS"]),
    ],
)
def test_tab_offers_the_fields_that_are_left_and_then_their_values(typed, words):
    assert forms.next_words(typed, [OFFER]) == words


def test_a_script_s_forms_get_their_defaults_and_its_text_arrives_as_typed(play):
    lines = ["offer cards=qs,2c", "offer wood=2", "offer wood=9 cards=2C", "draw 4", "help"]
    lines += ["/switch Bo", "moves", 'say  "Hi", wood=2 # [red] ', "done"]
    printed = piped(*play, "market", "Ann", "Bo", lines=lines)
    assert re.search(r"offer wood=… cards=… note=… firm=… +Name your terms\.", printed)
    assert re.search(r"wood +0 to 5 \(default 1\)\. How much wood\.", printed)
    assert re.search(r"cards +1 to 2 of 2C, 3C, QS\.", printed)
    assert re.findall(r"^(\w+ sent .*)", printed, re.MULTILINE) == [
        "Ann sent {'wood': 1, 'cards': ('QS', '2C'), 'note': '', 'firm': False}",
        "Ann sent {'wood': 4}",
        """Bo sent {'text': ' "Hi", wood=2 # [red] '}""",
    ]
    assert "needs the field cards" in printed
    assert "wood must be a whole number from 0 to 5" in printed
    assert re.search(r"/draw +Offer a draw", printed)
    assert "Ann played done" in printed


def test_a_person_is_asked_for_each_field_while_the_match_goes_on(terminal, play, hall):
    made = hall.create_match("market", ["Ann", "Bo"])
    ann = terminal(*play, "--resume", made.match.id, TURNHALL_TOKEN=made.tokens[0])

    def answer(question, line):
        ann.see(question)
        ann.ready()
        ann.enter(line)

    answer("Your moves: ", "offer wood=3")
    answer("cards: 1 to 2 of", "/cancel")
    answer("Nothing was sent.", "offer")
    answer("wood: 0 to 5", "")
    answer("cards: ", "")
    ann.see("cards: ")
    ann.ready()
    ann.press("2c q\t")
    ann.see("S")
    hall.make_move(made.match.id, "say hurry", token=made.tokens[1])
    answer("'hurry'", "")
    answer("note: ", 'help "me" ')
    answer("firm: ", "yes")
    ann.see("""{'wood': 1, 'cards': ('2C', 'QS'), 'note': 'help "me" ', 'firm': True}""")
    assert ann.seen.count("Ann sent") == 1
