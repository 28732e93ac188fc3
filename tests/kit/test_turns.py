"""Timers, forms, forfeits and seat options. A fault's docstring holds what the kit must say."""

from dataclasses import dataclass, replace

import pytest
from click.testing import CliRunner

from tests.kit.games import RedealtSigns, Signs, assert_caught, failure, telling
from turnhall_ruleset import (
    EVERYONE,
    BadOptions,
    Choice,
    Event,
    Filled,
    Flag,
    Form,
    IllegalMove,
    Info,
    Number,
    Outcome,
    Pick,
    Ruleset,
    Step,
    Text,
    Timer,
    Turn,
    hookimpl,
    only,
    player,
)
from turnhall_ruleset.testing import NotChecked, check, load_record
from turnhall_service.cli import main


@dataclass(frozen=True)
class Meeting:
    votes: tuple
    gone: tuple = ()
    round: int = 0
    recess: bool = False


class Council(Ruleset):
    """Hides nothing: a timed show of hands, a recess that waits for nobody, and then another."""

    info = Info(
        id="council",
        title="Council",
        min_seats=3,
        max_seats=3,
        hidden=False,
        seat_options=[Choice("party", "none", ["none", "left", "right"])],
    )
    motion = Form(
        "move",
        [Number("sum", 1, low=0, high=999), Pick("for", ["a", "b", "c"], least=0), Text("why")],
    )

    def start(self, seats, options, dice):
        return Step(Meeting(("",) * seats), [Event(f"Parties: {options['party']}.", EVERYONE)])

    def to_move(self, state):
        here = [seat for seat in range(3) if seat not in state.gone]
        voters = [] if state.recess else [seat for seat in here if not state.votes[seat]]
        timer = Timer(f"{state.round} {state.recess}", 30)
        return Turn(voters, optional=range(3), sealed=False, timer=timer)

    def legal_moves(self, state, seat):
        if seat in state.gone:
            return []
        return ["aye", "no"] if seat in self.to_move(state).waited_for else [self.motion]

    def play(self, state, seat, move, dice):
        if isinstance(move, Filled):
            return Step(state, [Event(self.minute(seat, **move.values), EVERYONE)])
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("vote aye or no")
        state = replace(state, votes=(*state.votes[:seat], move, *state.votes[seat + 1 :]))
        return Step(state, [Event(f"{player(seat)} votes {move}.", EVERYONE)])

    def minute(self, seat, **values):
        return f"{player(seat)} moves: {values}"

    def on_timer(self, state, dice):
        after = replace(state, round=state.round + state.recess, recess=not state.recess)
        return Step(replace(after, votes=("",) * 3))

    def on_forfeit(self, state, seat, timed_out, dice):
        assert seat not in state.gone
        return Step(replace(state, gone=(*state.gone, seat)))

    def view(self, state, seat):
        return vars(state)

    def outcome(self, state):
        return Outcome(reason="adjourned", draw=True) if state.round == 2 else None


class OpenSigns(Signs):
    """A game that hides something, and votes in the open."""

    def to_move(self, state):
        return Turn(super().to_move(state), sealed=False)

    def view(self, state, seat):
        return super().view(state, seat) | {"signs": state.signs}


class TalkativeSigns(RedealtSigns):
    """The signs are sealed, and the talk of those who are still choosing is not."""

    def legal_moves(self, state, seat):
        return [*super().legal_moves(state, seat), Form("say", [Text("text")])]

    def sample_move(self, state, seat, dice):
        return super().legal_moves(state, seat)[dice.below(3)]

    def play(self, state, seat, move, dice):
        if isinstance(move, Filled):
            return Step(state, [Event(f"{player(seat)}: {move.values['text']}", EVERYONE)])
        return super().play(state, seat, move, dice)


def test_a_show_of_hands_with_timers_forms_and_forfeits_raises_no_alarm():
    assert check(Council(), games=4).unchecked == ()


def test_an_open_vote_in_a_hidden_game_is_not_taken_for_a_sealed_one():
    with pytest.warns(NotChecked, match="has no `redeal`"):
        assert check(OpenSigns(), games=3, skip=["replay"]).games == 3


def test_public_talk_in_a_sealed_round_raises_no_alarm():
    assert check(TalkativeSigns(), games=3, skip=["replay"]).leaks_checked


class TimerCrashesWhileSeatsAreWaitedFor(Council):
    """errors: council.on_timer failed: KeyError: ''"""

    def on_timer(self, state, dice):
        ayes = 0 if state.recess else sum({"aye": 1, "no": 0}[vote] for vote in state.votes)
        return telling(super().on_timer(state, dice), Event(f"{ayes} ayes.", EVERYONE))


class TimerChangesTheStateInPlace(Council):
    """purity: `on_timer` changed a state in place"""

    def on_timer(self, state, dice):
        vars(state).update(vars(super().on_timer(state, dice).state))
        return Step(state)


class TimerGoesNowhere(Council):
    """ending: had not ended"""

    def on_timer(self, state, dice):
        return Step(state)


class ResigningOutOfTurnCrashes(Council):
    """errors: council.on_forfeit failed: ValueError"""

    def on_forfeit(self, state, seat, timed_out, dice):
        if not timed_out:
            self.to_move(state).waited_for.index(seat)
        return super().on_forfeit(state, seat, timed_out, dice)


class TimeoutReturnsAState(Council):
    """errors: council.on_forfeit failed: TypeError: expected a Step"""

    def on_forfeit(self, state, seat, timed_out, dice):
        return state if timed_out else None


class BreaksARoundAfterAForfeit(Council):
    """errors: council.on_timer failed: KeyError"""

    def on_timer(self, state, dice):
        if state.gone and state.recess:
            raise KeyError(state.gone)
        return super().on_timer(state, dice)


class DividesByAField(Council):
    """forms: sum=0.*ZeroDivisionError"""

    def minute(self, seat, **values):
        return f"One in {1 / values['sum']}."


class ExpectsAPick(Council):
    """forms: for=\\[\\].*IndexError"""

    def sample_move(self, state, seat, dice):
        move = super().sample_move(state, seat, dice)
        return move if isinstance(move, str) else Filled("move", {**move.values, "for": ("a",)})

    def minute(self, seat, **values):
        return f"For {values['for'][0]}."


class FormatsWhatAPlayerTyped(Council):
    """forms: which the form's fields allow.*KeyError: 'name'"""

    def minute(self, seat, **values):
        return ("{0} moves: " + values["why"]).format(player(seat))


class RefusesAFormWithNoReason(Council):
    """refusals: sum=999.* is refused with no reason"""

    def minute(self, seat, **values):
        if values["sum"] == 999:
            raise IllegalMove
        return "A motion."


class NamesAPlayerInItsView(Council):
    """packing: The view of a spectator holds `player"""

    def view(self, state, seat):
        return super().view(state, seat) | {"chair": player(0)}


class NamesAPlayerInADetail(Council):
    """packing: The detail of "Seat 1 leaves." holds `player"""

    def on_forfeit(self, state, seat, timed_out, dice):
        told = Event(f"{player(1)} leaves.", EVERYONE, {"who": [player(1)]})
        return telling(super().on_forfeit(state, seat, timed_out, dice), told)


class NamesASeatThatIsNotThere(Council):
    """packing: holds `player\\(3\\)`, but there is no such seat"""

    def minute(self, seat, **values):
        return f"{player(3)} takes a note."


class BreaksForOneParty(Council):
    """errors: council.start failed: KeyError: 'right'"""

    def start(self, seats, options, dice):
        colours = [{"none": "", "left": "red"}[party] for party in options["party"]]
        return super().start(seats, {"party": colours}, dice)


class NeedsSomebodyToChoose(Council):
    """options: must start with every seat at its defaults"""

    def start(self, seats, options, dice):
        if set(options["party"]) == {"none"}:
            raise BadOptions("somebody must join a party")
        return super().start(seats, options, dice)


@dataclass(frozen=True)
class Plot(Meeting):
    spies: tuple = ()


class Plotters(Council):
    """Honest: each seat chooses in secret whether to be a spy."""

    info = replace(Council.info, hidden=True, seat_options=[Flag("spy", secret=True)])

    def start(self, seats, options, dice):
        told = [Event(f"Spy: {spy}.", only(seat)) for seat, spy in enumerate(options["spy"])]
        return Step(Plot(("",) * seats, spies=options["spy"]), told)

    def view(self, state, seat):
        return vars(state) | {"spies": seat is not None and state.spies[seat]}

    def redeal(self, state, seat, dice):
        spies = [spy if at == seat else bool(dice.below(2)) for at, spy in enumerate(state.spies)]
        return replace(state, spies=tuple(spies))


class TellsASecretSeatOption(Plotters):
    """leaks: with another secret option for seat .*spies"""

    def start(self, seats, options, dice):
        told = Event(f"There are {sum(options['spy'])} spies.", EVERYONE)
        return telling(super().start(seats, options, dice), told)


class RedealKeepsASecretSeatOption(Plotters):
    """redeal: `redeal` keeps something.*with another secret option for seat"""

    def redeal(self, state, seat, dice):
        return state


class LeavesOnlyASpyToTheBot(Plotters):
    """leaks: `on_forfeit` answers .* with a Step or with None"""

    def on_forfeit(self, state, seat, timed_out, dice):
        return None if state.spies[seat] else super().on_forfeit(state, seat, timed_out, dice)


def test_a_secret_seat_option_that_is_kept_raises_no_alarm():
    assert check(Plotters(), games=2, skip=["replay"]).leaks_checked


FAULTY = [
    kind
    for kind in list(vars().values())
    if isinstance(kind, type) and issubclass(kind, Council) and kind not in (Council, Plotters)
]


@pytest.mark.parametrize("kind", FAULTY)
def test_a_fault_is_caught_and_named(kind):
    assert_caught(kind(), kind.__doc__, games=4, most_moves=60)


def test_a_form_that_is_always_refused_is_reported_as_unchecked():
    class Locked(TalkativeSigns):
        def play(self, state, seat, move, dice):
            if isinstance(move, Filled):
                raise IllegalMove("that is not the password")
            return super().play(state, seat, move, dice)

    with pytest.warns(NotChecked, match="refused the form say however"):
        check(Locked(), games=1, skip=["replay"])


@hookimpl
def turnhall_rulesets():
    return [BreaksARoundAfterAForfeit()]


def test_a_record_with_a_forfeit_and_timers_leads_to_the_fault(tmp_path):
    record = failure(BreaksARoundAfterAForfeit(), games=4).record
    lines = record.splitlines()
    assert lines.count("!timer") == 2
    assert any(line.startswith(("!resign ", "!timeout ")) for line in lines)
    with pytest.raises(KeyError):
        load_record(BreaksARoundAfterAForfeit(), record)

    (tmp_path / "record.txt").write_text(record)
    result = CliRunner().invoke(
        main, ["replay", str(tmp_path / "record.txt"), "--plugin", __file__]
    )
    assert f"line {len(lines)}: the game's rules failed on this move" in result.stderr
    assert "KeyError" in result.stderr
