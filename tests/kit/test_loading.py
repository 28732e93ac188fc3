import pytest

from tests.kit.games import Heap, Nim, Signs
from tests.kit.test_turns import Council, Meeting
from tests.support.service import KEY, WITH_TABLE_GAMES, Service, reaches
from tests.support.tabletop import PLUGIN, Werewolf
from turnhall import unpack
from turnhall_ruleset.testing import load_record

COUNCIL = "ruleset: council\noptions: party@1=left\n"


def test_a_record_of_moves_forms_timers_and_forfeits_gives_the_state_at_its_end():
    lines = '@0 aye\n!timer\n@1 move sum=3 for=a,b why="So # be it"\n!timer\n!timeout 0 2\nno\n'
    state = load_record(Council(), (COUNCIL + lines).encode("utf-16"))
    assert state == Meeting(("", "no", ""), gone=(0, 2), round=1)


def test_a_forfeit_that_the_rules_leave_to_a_bot_changes_nothing_and_play_goes_on():
    state = load_record(Signs(), "ruleset: signs\nseats: 3\n!resign 1\n@1 rock\n!abort")
    assert state.signs == ("", "rock", "")


def test_the_last_forfeit_is_the_services_where_the_rules_would_play_on_with_nobody():
    assert load_record(Council(), COUNCIL + "!resign 0\n!resign 1\n!resign 2").gone == (0, 1)


async def test_the_operators_export_of_a_running_match_gives_the_state_that_it_is_in(tmp_path):
    settings = WITH_TABLE_GAMES | {"plugins": (PLUGIN,)}
    service = await Service(str(tmp_path / "turnhall.db"), **settings).start()
    try:
        client, operator = service.client, await service.connect(operator_key=KEY)
        made = await client.create_match(
            "werewolf", list("ABCDEFGHI"), options={"night_seconds": 5}
        )
        await service.wait(5)
        day = await reaches(client, made.match.id, lambda at: unpack(at.view)["phase"] == "day")
        talker, voter, leaver = day.to_move[:3]
        await client.make_move(day.id, 'say I am "#1"', token=made.tokens[talker])
        await client.make_move(day.id, "abstain", token=made.tokens[voter])
        await client.resign(day.id, token=made.tokens[leaver])
        seen = (await client.get_match(day.id, token=made.tokens[voter])).match
        record = (await operator.export_match(day.id)).record
    finally:
        await service.stop()
    state = load_record(Werewolf(), record)
    assert Werewolf().view(state, voter) == unpack(seen.view)
    assert (state.lines[talker], len(state.alive)) == (1, 7)


def test_the_seed_decides_the_deal():
    heaps = {load_record(Nim(), f"ruleset: nim\nseed: {seed}\n3") for seed in "abcdefgh"}
    assert heaps == {Heap(5, 1), Heap(6, 1), Heap(7, 1)}


@pytest.mark.parametrize(
    ("ruleset", "text", "words"),
    [
        (Nim(), "3", "needs a header such as"),
        (Nim(), "ruleset: chess", 'line 1: it is of "chess", not of nim'),
        (Nim(), "ruleset: nim\nversion: 2", 'line 2: it is of version "2", but these rules are 1'),
        (Nim(), "ruleset: nim\nseats: 0", "Nim is for 2 players, not 0"),
        (Nim(), "ruleset: nim\n1", "needs a seed header"),
        (Nim(), "ruleset: nim\nseed: a\n4", "line 3: take 1 to 3 stones"),
        (Nim(), "ruleset: nim\nseed: a\n@1 1", "line 3: seat 1 is not to move"),
        (Nim(), "ruleset: nim\nseed: a\n!timer", "line 3: no timer is running"),
        (Nim(), "ruleset: nim\nseed: a\n!resign 0\n1", "line 4: the game is over"),
        (Signs(), "ruleset: signs", "say how many play"),
        (Council(), "ruleset: council\noptions: party@0=up", "must be one of none, left, right"),
        (Council(), COUNCIL + "aye", "line 3: no one seat is waited for"),
        (Council(), COUNCIL + "!resign 3", "line 3: seat 3 is not in the game"),
        (Council(), COUNCIL + "!resign 1\n!timeout 1", "line 4: seat 1 is not in the game"),
        (Council(), COUNCIL + "!leave", 'line 3: "!leave" is no act'),
    ],
)
def test_a_record_that_cannot_be_played_is_refused_with_its_line(ruleset, text, words):
    with pytest.raises(ValueError, match=words):
        load_record(ruleset, text)


def test_a_crash_in_the_rules_is_raised_as_it_is_with_the_line():
    class Broken(Nim):
        def play(self, state, seat, move, dice):
            raise KeyError("lost")

    with pytest.raises(KeyError) as caught:
        load_record(Broken(), "ruleset: nim\nseed: a\n\n1")
    assert caught.value.__notes__ == ["The rules failed at line 4 of the record."]
