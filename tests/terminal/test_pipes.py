import re
import socket

from tests.client.certificates import self_signed
from tests.terminal.running import piped, printed_command, vector


def test_a_whole_game_of_starslide_needs_no_server():
    game = vector("starslide", lambda game: game["result"] == "winner 1")
    printed = piped("play", "starslide", "Ann", "Bo", lines=[*game["moves"], "record"])
    assert re.search(r"Game over\..* wins", printed)
    assert len(re.findall(r"^Bo.*> ", printed, re.MULTILINE)) == len(game["moves"]) // 2
    assert "ruleset: starslide" in printed
    assert "\x1b" not in printed
    assert "To come back" not in printed


def test_a_whole_game_of_planet_blue_is_won(play):
    game = vector("planet-blue", lambda game: game["result"] == "won 52")
    printed = piped(*play, "planet-blue", "-o", f"deck={game['deck']}", lines=game["moves"])
    assert "Game over." in printed
    assert "Score: Player 52" in printed


def test_a_refused_line_is_a_sentence_and_the_next_is_read(play):
    lines = b"\xef\xbb\xbfPLACE 1 4\r\n\n# a note\nplace 1-4\n\xff\x1b[2J\n" + b"x" * 20_000
    lines += b"\naccept\nmoves place 13\nhelp\nplace 2-5"
    printed = piped(*play, "starslide", "Ann", "Bo", lines=lines)
    assert "\x1b" not in printed
    assert printed.count("at most 500 characters") == 1
    assert "No offer waits for your answer." in printed
    assert "place 13-10" in printed
    assert "Offer a draw." in printed
    assert re.findall(r"played (place \S+)\.", printed) == ["place 1-4", "place 2-5"]


def test_a_script_waits_for_a_bot_and_can_ask_for_a_hint_and_a_takeback(play):
    lines = ["hint random", "place 1-4", "takeback", "place 1-7", "resign", "rematch", "quit"]
    printed = piped(*play, "starslide", "bot:random", "--name", "Ann", lines=lines)
    assert re.search(r"Hint: place \d+-\d+", printed)
    assert "took back 2 moves" in printed
    assert "played place 1-7" in printed
    first, second = re.findall(r"^StarSlide: (.*)", printed, re.MULTILINE)
    assert first.startswith("Ann")
    assert not second.startswith("Ann")


def test_at_one_keyboard_a_takeback_is_the_last_move_and_a_draw_is_put_to_the_other(play):
    lines = ["place 1-4", "place 2-5", "undo", "draw", "decline", "place 3-6", "draw", "accept"]
    printed = piped(*play, "starslide", "Ann", "Bo", lines=lines)
    assert re.search(r"Bo.* took back a move", printed)
    assert "Ann declined the draw" in printed
    assert "Bo accepted the draw" in printed
    assert "Game over." in printed


def test_a_match_is_made_as_the_flags_say_and_resumed_by_its_token(play, hall):
    flags = ["--clock", "5m+3s", "-o", "triple_freeze", "--seed", "s", "--no-hints", "--listed"]
    printed = piped(*play, "starslide", "Ann", "--seats", "3", *flags, lines=["place 1-4"])
    again = printed_command(printed, "--resume")
    tokens = re.search(r"holds it:\n +(\S+)", printed)[1]
    match = hall.get_match(again[-1]).match
    assert [player.name for player in match.players] == ["Ann", "Player 2", "Player 3"]
    assert (match.clock.bank.initial.seconds, match.clock.bank.increment.seconds) == (300, 3)
    assert match.options["triple_freeze"] == "true"
    assert (match.chosen_deal, match.settings.no_hints, match.settings.listed) == (True,) * 3

    piped(*again, lines=["place 2-5"], TURNHALL_TOKEN=tokens)
    piped(*again, lines=[tokens, "place 3-6"])
    assert hall.get_match(match.id).match.revision == 4
    assert "token is not" in piped(*again, lines=["wrong"], status=1)


def test_a_match_in_a_store_is_resumed_with_no_server(tmp_path):
    printed = piped("play", "starslide", "--store", str(tmp_path / "my games"), lines=["place 1-4"])
    tokens = re.search(r"holds it:\n +(\S+)", printed)[1]
    printed = piped(*printed_command(printed, "--resume"), lines=[tokens, "place 2-5"])
    assert re.search(r"Player 2.* played place 2-5", printed)


def test_the_host_can_give_an_open_seat_to_a_bot(play):
    printed = piped(*play, "starslide", "Ann", "open", lines=["/bot random", "place 1-4"])
    assert len(re.findall(r"played place", printed)) == 2


def test_leaving_a_quick_match_before_the_start_frees_the_seat(play, hall):
    assert "given up your seat" in piped(*play, "starslide", "--quick", "left-early")
    table = hall.quick_match("left-early", "starslide", "Bo").match
    assert [player.name for player in table.players if not player.open] == ["Bo"]


def test_a_spectator_with_no_input_stays_to_the_end(play):
    printed = piped(*play, "starslide", "bot:random", "bot:random", "-o", "move_limit=20")
    assert "You are watching" in printed
    assert "Game over." in printed


def test_a_game_s_move_wins_over_a_command_of_the_same_word(play):
    lines = ["DRAW", "help", "/draw", "accept"]
    printed = piped(*play, "cards", "Ann", "Bo", lines=lines)
    assert "Ann played draw" in printed
    assert re.search(r"/draw +Offer a draw", printed)
    assert "Ann accepted the draw" in printed


def test_a_move_that_is_not_listed_wins_over_a_command_too(play):
    printed = piped(*play, "words", "Ann", "Bo", lines=["resign", "help"])
    assert "Ann played resign" in printed
    assert "Give the game up." in printed


def test_a_server_is_reached_over_tls_and_the_way_back_says_so(start_server, tmp_path):
    key, certificate = self_signed(tmp_path)
    server = start_server("--tls-cert", certificate, "--tls-key", key)
    play = "play", "starslide", "--server", server.address
    trust = {"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(certificate)}
    printed = piped(*play, "--tls", lines=["place 1-4"], **trust)
    assert "played place 1-4" in printed
    assert "--tls" in printed_command(printed, "--resume")
    assert "does it need --tls?" in piped(*play, status=1)


def test_an_unreachable_server_is_a_sentence():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        printed = piped("play", "starslide", status=1, TURNHALL_SERVER=address)
    assert printed.startswith(f"Error: cannot reach a Turnhall server at {address}.")
    assert printed.count("\n") == 1
