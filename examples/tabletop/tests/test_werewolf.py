from dataclasses import replace

import pytest
from turnhall_tabletop import Werewolf

from turnhall_ruleset import Dice, Filled, IllegalMove, player

RULES = Werewolf()
OPTIONS = {"day_seconds": 60, "night_seconds": 30}
ROLES = {"w": "wolf", "s": "seer", "v": "villager"}
WHISPER = Filled("whisper", {"text": "Hello."})


def village(roles="wwsvvvv", **fields):
    state = RULES.start(len(roles), OPTIONS, Dice("a")).state
    return replace(state, roles=tuple(ROLES[letter] for letter in roles), **fields)


def step(state, seat, move):
    return RULES.play(state, seat, move, Dice("a"))


def played(state, moves):
    for seat, move in moves.items():
        state = step(state, seat, move).state
    return state


def heard(made, seat):
    return [event.text for event in made.events if event.to.includes(seat)]


def timed_out(state):
    return RULES.on_timer(state, Dice("a")).state


@pytest.mark.parametrize(("seats", "wolves"), [(5, 1), (6, 1), (7, 2), (9, 2), (10, 3), (12, 3)])
def test_the_pack_grows_with_the_village(seats, wolves):
    roles = RULES.start(seats, OPTIONS, Dice("a")).state.roles
    assert (roles.count("wolf"), roles.count("seer"), len(roles)) == (wolves, 1, seats)


@pytest.mark.parametrize("move", ["attack 4", WHISPER])
def test_only_the_wolves_learn_what_a_wolf_does_at_night(move):
    made = step(village(), 0, move)
    assert heard(made, 1)
    for seat in (2, 3, None):
        assert heard(made, seat) == []
        assert RULES.view(made.state, seat) == RULES.view(village(), seat)


def test_only_the_seer_learns_the_role_that_was_inspected():
    made = step(village(), 2, "inspect 1")
    assert heard(made, 2) == [f"{player(1)} is a wolf."]
    assert [RULES.view(made.state, seat)["roles"][1] for seat in (2, 3)] == ["wolf", None]
    assert heard(made, 1) == heard(made, None) == []


def test_the_night_waits_for_a_villager_as_it_does_for_a_wolf():
    moves = {0: "attack 4", 1: "attack 4", 2: "inspect 0", 3: "sleep", 4: "sleep", 5: "sleep"}
    state = played(village(), moves)
    assert RULES.to_move(state).waited_for == [6]
    dawn = step(state, 6, "sleep")
    assert heard(dawn, None) == [f"{player(4)} is found dead, and was a villager.", "Day 1 breaks."]


def test_talk_neither_restarts_the_timer_nor_goes_on_for_ever():
    state = played(village(), {0: "attack 4"})
    for _ in range(20):
        assert RULES.to_move(state).optional == [0]
        state = step(state, 0, WHISPER).state
        assert RULES.to_move(state).timer == RULES.to_move(village()).timer
    assert RULES.to_move(state).optional == []


def test_a_whisper_names_the_living_wolves_who_will_hear_it():
    whisper = RULES.legal_moves(village(), 0)[-1]
    assert (whisper.name, whisper.help) == ("whisper", f"Only {player(1)} will hear you.")
    alone = RULES.legal_moves(village(alive=(0, 2, 3, 4)), 0)[-1]
    assert alone.help == "No other wolf is there to hear you."


def test_a_villager_cannot_talk_or_attack_at_night():
    assert RULES.legal_moves(village(), 3) == ["sleep"]
    with pytest.raises(IllegalMove, match="only wolves talk at night"):
        step(village(), 3, "say hello")
    with pytest.raises(IllegalMove, match="choose one of sleep"):
        step(village(), 3, "attack 4")


def test_an_idle_pack_still_takes_a_victim_who_is_no_wolf():
    dawns = [RULES.on_timer(village(), Dice(str(seed))).state for seed in range(40)]
    assert {dead for dawn in dawns for dead in set(range(7)) - set(dawn.alive)} == {2, 3, 4, 5, 6}


def test_the_timer_counts_the_votes_that_were_cast_and_a_tie_banishes_nobody():
    day = played(village(night=False), {2: "vote 0", 0: "vote 2"})
    assert RULES.view(day, None)["choices"][:3] == ["vote 2", None, "vote 0"]
    assert timed_out(day).alive == day.alive
    assert timed_out(played(day, {3: "vote 0"})).alive == (1, 2, 3, 4, 5, 6)


def test_a_vote_is_final():
    with pytest.raises(IllegalMove, match="final"):
        step(played(village(night=False), {2: "vote 0"}), 2, "vote 1")


def test_a_dropout_is_revealed_and_holds_nobody_up():
    day = played(village(night=False), dict.fromkeys((0, 2, 3, 4, 5, 6), "vote 1"))
    made = RULES.on_forfeit(day, 1, False, Dice("a"))
    assert heard(made, None)[0] == f"{player(1)} leaves the village, and was a wolf."
    assert (made.state.night, made.state.alive) == (True, (0, 2, 3, 4, 5, 6))


@pytest.mark.parametrize(
    ("alive", "reason", "winners"), [((1, 2), "villagers", [1, 2, 3, 4]), ((0, 2), "wolves", [0])]
)
def test_a_team_wins_together_with_its_dead(alive, reason, winners):
    outcome = RULES.outcome(village("wsvvv", alive=alive))
    assert (outcome.reason, outcome.winners, outcome.teams) == (reason, winners, [1, 0, 0, 0, 0])


@pytest.mark.parametrize("seats", range(5, 13))
def test_bots_finish_without_talking_and_a_redeal_forgets_only_secrets(seats):
    dice = Dice(str(seats))
    state = RULES.start(seats, OPTIONS, dice).state
    while not RULES.outcome(state):
        for seat in (*range(seats), None):
            other = RULES.redeal(state, seat, dice)
            assert RULES.view(other, seat) == RULES.view(state, seat)
            assert RULES.redeal(other, seat, Dice("b")) == RULES.redeal(state, seat, Dice("b"))
        mover = RULES.to_move(state).waited_for[0]
        move = RULES.sample_move(state, mover, dice)
        assert isinstance(move, str)
        state = RULES.play(state, mover, move, dice).state
