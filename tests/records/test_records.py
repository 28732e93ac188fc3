"""Reading and writing game records."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnhall_ruleset.hosting import is_printable
from turnhall_ruleset.hosting.records import (
    BadRecord,
    Record,
    RecordLine,
    read_record,
    write_record,
)

PLAIN = """\
ruleset: starslide
seats: 2
options: triple_freeze=true move_limit=50
seed: Äpfel

place 1-4
@1 Qh4#
!resign 0
"""
RECORD = Record(
    ruleset="starslide",
    seats=2,
    options={"triple_freeze": "true", "move_limit": "50"},
    seed="Äpfel",
    lines=(RecordLine("place 1-4"), RecordLine("Qh4#", 1), RecordLine("resign 0", act=True)),
)
SAVED_AS = {
    "UTF-8": PLAIN.encode(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "CR": PLAIN.replace("\n", "\r").encode(),
    "UTF-16": PLAIN.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "upper-case headers": PLAIN.replace("seed", "SEED").replace("resign", "Resign").encode(),
    "move numbers": PLAIN.replace("place", "1. place").replace("@", "2.@").replace("!", "3) !"),
    "blank lines": PLAIN.replace("\n", "\n \t\n"),
    "tabs": PLAIN.replace(": ", ":\t").replace("true ", "true\t").replace("@1 ", "\t@1\t"),
    "no-break spaces": PLAIN.replace(": ", "\xa0:\xa0").replace("\n", "\xa0\n"),
    "a title": "Final: round 2\nplace 9-9 is a title here\n" + PLAIN,
    "comments": "# one\n" + PLAIN.replace("\n", " # it's \"two\n"),
    "a legacy comment": PLAIN.encode().replace(
        b"1-4", b"1-4\xa0# " + "良い手…".encode("shift_jis")
    ),
    "a legacy title": "Partie à deux\x85\n".encode("latin-1") + PLAIN.encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_record_reads_the_same_however_it_was_saved(way):
    assert read_record(SAVED_AS[way]) == RECORD


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "line 1: a record needs a header"),
        ("seats: 2\nplace 1-4", "line 1: a record needs a header"),
        ("optons: a=b\nruleset: x", 'line 1: there is no header "optons"; is it options?'),
        ("ruleset: x\n\nruleset: y", "line 3: the header ruleset already stands on line 1"),
        ("ruleset: x\nmove\nseed: 1", "line 3: the header seed must stand above the first move"),
        ("format: 2\nruleset: x", "line 1: this release reads format 1"),
        ("ruleset: x\nseats: two", "line 2: seats must be a whole number"),
        ("ruleset: x\noptions: a=1 b", 'line 2: an option is written name=value, not "b"'),
        ("ruleset: x\noptions: a=1 a=2", 'line 2: the option "a" is given twice'),
        ('ruleset: x\n"open', "line 2: text in quotation marks"),
        (b"ruleset: x\nseed: \xc4pfel", "line 2: the seed must be exact"),
        (PLAIN.encode("utf-16")[:-1], "this is no text, or it is damaged UTF-16"),
        ("ruleset: x\n" + "y" * 10_001, "line 2: a line is at most"),
        ("\n" * (512 * 1024 + 1), "a record is at most 512 KiB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_broken_record_gives_its_line_and_the_reason(source, message):
    with pytest.raises(BadRecord) as caught:
        read_record(source)
    assert str(caught.value).startswith(message)


PGN = '[Event "Club night"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n'
SGF = "(;GM[1]FF[4]SZ[9]C[Club night\nRules: Chinese\n]\n;B[ee];W[cc])"


@pytest.mark.parametrize(
    ("source", "kind", "game"),
    [
        (PGN, "a PGN", "chess"),
        (PGN.encode("utf-16"), "a PGN", "chess"),
        (PGN.encode() * 10_000, "a PGN", "chess"),
        ("1. e4 e5 2. Nf3 Nc6", "a PGN", "chess"),
        (SGF.encode("utf-8-sig"), "an SGF", "go"),
        ("(;FF[4]" + ";B[ee]" * 2000 + ")", "an SGF", "go"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_of_another_format_is_named_with_what_a_record_needs(source, kind, game):
    with pytest.raises(BadRecord, match=f'^this is {kind} file.*"ruleset: openspiel-{game}"'):
        read_record(source)


def test_a_record_with_tags_for_a_title_is_still_a_record():
    assert read_record(PGN + PLAIN) == RECORD
    with pytest.raises(BadRecord, match="line 6: seats must be"):
        read_record(PGN + PLAIN.replace("seats: 2", "seats: two"))


TEXT = st.text(st.sampled_from('a1 #!@."\\:=)\xa0é：．＠\ufeff'), min_size=1, max_size=8)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(seed=TEXT, value=TEXT, moves=st.lists(st.tuples(TEXT, st.none() | st.integers(0, 9))))
def test_what_is_written_is_read_back_unchanged(seed, value, moves):
    lines = tuple(RecordLine(*move) for move in moves)
    record = Record(ruleset="x", seats=1, options={"a": value, "b": ""}, seed=seed, lines=lines)
    assert read_record(write_record(record).encode()) == record


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_give_a_record_or_a_printable_refusal(junk):
    try:
        message = read_record(b"ruleset: x\n" + junk).ruleset
    except BadRecord as refusal:
        message = str(refusal)
    assert is_printable(message)
