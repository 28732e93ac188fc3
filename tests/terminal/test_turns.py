"""Optional moves, timers, secret turns, undoing, seat options and early starts."""

import re

from tests.terminal.running import piped, printed_command
from tests.terminal.test_at_a_terminal import WIPE


def test_a_script_moves_out_of_turn_without_being_told_that_it_is_its_turn(play, hall):
    made = hall.create_match("market", ["Ann", "Bo"])
    resume = *play, "--resume", made.match.id
    printed = piped(*resume, lines=["say early"], TURNHALL_TOKEN=made.tokens[1])
    assert "Waiting for Ann…\nMeanwhile you may: say TEXT\n" in printed
    assert "Bo sent {'text': 'early'}" in printed
    assert "Your moves" not in printed


def test_tentative_moves_are_undone_one_by_one_and_the_result_lists_places(play):
    lines = ["buy", "buy", "undo", "undo", "switch Di", "done", "done", "done"]
    printed = piped(*play, "market", "Ann", "Bo", "Cy", lines=lines)
    assert re.findall(r"bought\D*(\d)", printed) == ["0", "1", "2", "1", "0"]
    assert "accepted" not in printed
    assert 'Bo and Cy may move out of turn, after "switch NAME".' in printed
    assert "the others are Bo and Cy" in printed
    assert "Places: 1. Bo; 2. Ann and Cy\nTeams: Ann; Bo and Cy\n" in printed


def test_a_script_waits_out_a_timer_for_its_turn(play):
    printed = piped(*play, "night", "Ann", "Bo", lines=["bite", "wake"])
    order = (
        "Timer (1:00:00|59:..).*Bo> bite.*Waiting for the game to go on.*The sun is up.*Ann> wake"
    )
    assert re.search(order, printed, re.DOTALL)
    assert "Game over." in printed


def test_in_a_secret_turn_the_keyboard_goes_round_everybody(terminal, play):
    all_three = terminal(*play, "night", "Ann", "Bo", "Cy", "-o", "dawn=3600")

    def look(name):
        assert "role-of" not in all_three.see(f"{name}, press Enter")
        all_three.enter("")

    def hide():
        shown = all_three.see("hide your view")
        all_three.enter("")
        all_three.see(WIPE)
        return shown

    look("Ann")
    assert "Bo" not in hide()
    look("Bo")
    all_three.see("role-of-1", "Bo>", "Timer ")
    all_three.enter("switch")
    hide()
    look("Cy")
    assert "Bo" not in hide()
    # Bo has yet to move, and a second round must not single him out either.
    look("Ann")
    hide()
    look("Bo")
    all_three.see("Bo>")
    all_three.enter("bite")
    hide()
    look("Ann")
    all_three.see("role-of-0", "Meanwhile you may: say TEXT")


def test_a_move_begun_under_one_timer_is_not_sent_unasked_after_it(terminal, play, hall):
    made = hall.create_match("night", ["Ann", "Bo"])
    ann = terminal(*play, "--resume", made.match.id, TURNHALL_TOKEN=made.tokens[0])
    ann.ready()
    ann.press("say ps7")
    ann.see("7")
    hall.make_move(made.match.id, "bite", token=made.tokens[1])
    ann.see("The sun is up.", "Your moves: ")
    ann.ready()
    ann.enter("!")
    assert "sent" not in ann.see("The game moved on as you typed.")
    ann.ready()
    ann.see("Ann>")
    ann.enter("\x1b[A")
    ann.see("Ann sent {'text': 'ps7!'}")


def test_the_host_starts_early_and_a_guest_plays_on_from_a_lower_seat(terminal, play, hall):
    seats = "bot:random", "open", "open", "Ann"
    ann = terminal(
        *play, "market", *seats, "-o", "colour=red", "-o", "motto=hush", "-o", "stalls=2"
    )
    join = printed_command(ann.see("-o colour=…", "Waiting for 2 more players"), "--join")
    bo = terminal(*join, "--name", "Bo", "-o", "colour=blue")
    bo.ready()
    ann.see("Waiting for 1 more player")
    for line, answer in ("unseat", "left seat 0"), ("start", "The game has started."):
        ann.ready()
        ann.enter(line)
        ann.see(answer)
    ann.see("Market: Bo (colour=blue), Ann (colour=red)", "Options: stalls=2")
    bo.see("Your moves: ")
    bo.ready()
    bo.enter("done")
    ann.see("Your moves: ")
    ann.ready()
    ann.enter("done")
    bo.see("Game over.")
    assert "hush" not in ann.seen + bo.seen
    assert "motto@1=hush" in hall.export_match(join[-1]).record


def test_each_person_at_the_keyboard_and_a_quick_match_get_their_seat_options(play, hall):
    printed = piped(*play, "market", "Ann", "Bo", "-o", "bo:colour=blue", "-o", "colour=red")
    assert "Market: Ann (colour=red), Bo (colour=blue)" in printed
    hall.quick_match("stalls", "market", "Cy", options={"stalls": 3})
    printed = piped(*play, "market", "--quick", "stalls", "-o", "colour=red", "-o", "stalls=3")
    assert "Market: Cy, Guest (colour=red)" in printed


def test_rules_lists_seat_options(server):
    printed = piped("rules", "market", "--server", server.address)
    assert re.search(r"^Seat option .*\ncolour +grey, red, blue +grey +Your stall", printed, re.M)
