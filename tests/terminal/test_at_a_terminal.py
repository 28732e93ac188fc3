import re
import signal

import pytest

from tests.terminal.running import printed_command, vector

WIPE = "\x1b[2J\x1b[3J"
COLOUR = re.compile(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]")


def test_tab_completes_legal_moves_and_commands(terminal, play):
    ann = terminal(*play, "starslide", "Ann", "Bo")
    assert "\x1b[38;2;" in ann.ready()
    ann.press("place 13-\t")
    ann.see("13-3", "13-10")
    ann.enter("\t")
    ann.see("played place 13-3")
    ann.ready()
    ann.press("resi\t")
    ann.see("gn")
    ann.enter("")
    ann.see("Game over.")
    ann.ready()
    ann.press("\x04")
    ann.ends()


def test_no_color_is_honoured_and_ctrl_c_leaves_cleanly(terminal):
    ann = terminal("play", "planet-blue", NO_COLOR="1")
    ann.ready()
    ann.enter("rules")
    ann.see("Transpiration")
    ann.ready()
    ann.press("\x03")
    assert not COLOUR.search(ann.ends())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
def test_a_signal_leaves_the_way_back_on_the_screen(terminal, play, ending):
    ann = terminal(*play, "starslide")
    ann.ready()
    ann.child.kill(ending)
    assert "--resume" in ann.ends(130)


def test_two_terminals_play_a_whole_game_by_invitation_while_a_third_watches(terminal, play):
    ann = terminal(*play, "starslide", "Ann", "open", "--invite-only", "-o", "move_limit=16")
    directions = ann.ready()
    watcher = terminal(*printed_command(directions, "--watch"))
    watcher.see("You are watching")
    bo = terminal(*printed_command(directions, "--invite"), "--name", "Bo")
    game = vector("starslide", lambda game: game["options"] == {"move_limit": 16})
    for number, move in enumerate(game["moves"]):
        mover = (ann, bo)[number % 2]
        mover.see("Your moves: ")
        mover.ready()
        mover.enter(move)
    for each in ann, bo, watcher:
        each.see("Game over.")
        each.ready()

    bo.enter("rematch")
    ann.see("Bo asks for a rematch")
    ann.ready()
    ann.enter("accept")
    for each in ann, bo, watcher:
        each.see("StarSlide: Bo")


def test_a_rival_s_move_and_offer_appear_without_losing_what_is_typed(terminal, play, hall):
    bo = hall.quick_match("typing", "starslide", "Bo")
    ann = terminal(*play, "starslide", "--quick", "typing", "--name", "Ann")
    ann.see("Waiting for Bo")
    ann.ready()
    ann.press("place 2")
    ann.see("2")
    hall.make_move(bo.match.id, "place 1-4", token=bo.token)
    ann.see("played place 1-4")
    hall.make_offer(bo.match.id, "takeback", token=bo.token)
    ann.see("Bo asks for a takeback")
    ann.ready()
    ann.enter("-5")
    ann.see("played place 2-5")


def test_a_bot_answers_and_a_clock_runs_out_while_one_waits(terminal, play):
    ann = terminal(*play, "starslide", "bot:random", "Ann", "--clock", "1h/move")
    ann.see("played place", "Your moves: ", "(random) 1:00:00")
    slow = terminal(*play, "starslide", "Ann", "bot:random", "--clock", "0.2s/move")
    slow.see("ran out of time", "Game over.")


def test_play_goes_on_after_the_server_is_killed(terminal, start_server):
    server = start_server()
    ann = terminal("play", "--server", server.address, "starslide")
    ann.ready()
    server.kill()
    ann.see("The server is not answering")
    server.start()
    ann.enter("place 1-4")
    ann.see("played place 1-4", "Your moves: ")


def test_losing_the_seat_ends_the_sitting_with_a_sentence(terminal, play, hall):
    made = hall.create_match("starslide", ["Ann", "Bo"])
    ann = terminal(*play, "--resume", made.match.id, TURNHALL_TOKEN=made.tokens[0])
    ann.ready()
    hall.replace_token(made.match.id, 0, token=made.host_token)
    ann.see("Error: ", "token")
    assert "To come back" not in ann.ends(1)


def test_closing_the_terminal_frees_a_seat_that_was_waiting(terminal, play, hall):
    made = hall.create_match("starslide", ["Ann", None, None])
    bo = terminal(*play, "--join", made.match.id)
    bo.ready()
    bo.child.ptyproc.fileobj.close()
    updates = hall.list_updates(made.match.id, after_revision=2, wait=60).updates
    assert updates[0].match.players[1].open


def test_a_token_is_not_shown_as_it_is_typed(terminal, play, hall):
    made = hall.create_match("starslide", ["Ann", "Bo"])
    ann = terminal(*play, "--resume", made.match.id)
    ann.ready()
    ann.enter(made.tokens[0])
    assert made.tokens[0] not in ann.see("Your moves: ")


def test_the_keyboard_changes_hands_without_showing_the_other_s_view(terminal, play):
    both = terminal(*play, "cards", "Ann", "Bo")
    assert "secret-of" not in both.see("Ann, press Enter")
    both.enter("")
    both.see("secret-of-0", "Ann>")
    both.enter("whisper")
    assert "note-for-0" in both.see("hide your view")
    both.enter("")
    assert "secret-of" not in both.see(WIPE, "Bo, press Enter")
    both.enter("")
    both.see("secret-of-1", "Bo>")
    # Up would recall Ann's move, and Enter play it, if the two shared a history.
    both.enter("\x1b[A")
    both.enter("quit")
    before, after = both.ends().split(WIPE)
    assert "secret-of-1" not in before
    assert not re.search("secret-of-0|note-for|played whisper", after)


def test_nothing_from_a_game_or_a_player_commands_the_terminal(terminal, play):
    ann = terminal(*play, "nasty", "[blink]Ann", "Bo")
    for line in "rules", "whisper", "draw":
        ann.ready()
        ann.enter(line)
    ann.see("Game over.")
    ann.ready()
    ann.enter("quit")
    shown = ann.ends()
    assert not re.search("\x1b]|\x07|\x9b|\u202e|\x1b\\[2J|😄", shown)
    assert "[blink]Ann" in shown
    assert "[bold red]x[/] :smile:" in shown


def test_a_host_who_takes_the_server_away_ends_the_match_for_the_guest(terminal):
    ann = terminal("play", "starslide", "Ann", "open")
    bo = terminal(*printed_command(ann.ready(), "--join"))
    ann.see("Your moves: ")
    ann.enter("draw")
    bo.see("asks for a draw")
    bo.ready()
    bo.enter("no")
    ann.see("declined")
    ann.ready()
    ann.enter("quit")
    assert "--store FILE" in ann.ends()
    bo.see("The match was aborted.")
