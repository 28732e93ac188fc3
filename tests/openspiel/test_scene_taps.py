"""A move must do on the board what its taps said, and a scene must show what OpenSpiel holds."""

import re
from collections import Counter
from itertools import pairwise, permutations, product

import pytest

from tests.openspiel.tables import named, play, pyspiel, random_game, start
from turnhall_openspiel.position import Position
from turnhall_ruleset import Dice


def places(scene):
    return {place.id: place for zone in scene.zones for place in zone.places}


def owners(scene):
    return {name: place.items[0].owner for name, place in places(scene).items() if place.items}


def labels(scene):
    return {name: place.items[0].label for name, place in places(scene).items() if place.items}


def taps(game, notation):
    return [list(tap.ids) for tap in game.scene(game.to_move[0]).taps if tap.notation == notation]


def buttons(game):
    return [tap.label for tap in game.scene(game.to_move[0]).taps if not tap.ids]


def rows(scene):
    return {
        zone.id: [named(item.label) for item in zone.items] for zone in scene.zones if zone.items
    }


def moves_made(opening, every=1):
    """Yield a mover, its move's first tap, and its scenes before and after."""
    for before, after in list(pairwise(random_game(opening)))[::-every]:
        seat = before.to_move[0]
        scene = before.scene(seat)
        tap = next(tap for tap in scene.taps if tap.notation == after.notation)
        yield seat, tap.ids, scene, after.scene(seat, with_moves=False)


def at_fen(fen, chess960=False):
    game = start("chess", chess960=str(chess960).lower())
    spiel = pyspiel.load_game(game.state.game_string).new_initial_state(fen)
    return game.with_state(Position(game.state.game_string, game.state.options, (), spiel))


def dealt(game, deal):
    return game.with_state(game.state.retold(deal))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("chess", {}),
        ("antichess", {}),
        ("checkers", {}),
        ("breakthrough", {"rows": 6, "columns": 10}),
        ("clobber", {}),
        ("lines_of_action", {}),
        ("einstein_wurfelt_nicht", {}),
    ],
)
def test_a_piece_slides_from_the_first_square_tapped_to_the_second(name, options):
    for seat, (origin, end), before, after in moves_made(start(name, **options), every=3):
        assert owners(before)[origin] == owners(after)[end] == seat
        assert places(before)[origin].items[0].id == places(after)[end].items[0].id
        assert origin not in owners(after)
        assert list(after.last_move[:2]) == [origin, end]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("go", {"board_size": 9}),
        ("othello", {}),
        ("gomoku", {"size": 7}),
        ("tic_tac_toe", {}),
        ("hex", {"board_size": 5}),
        ("y", {"board_size": 10}),
        ("havannah", {"board_size": 4}),
    ],
)
def test_a_stone_appears_where_it_was_tapped(name, options):
    for seat, ids, before, after in moves_made(start(name, **options), every=3):
        assert list(after.last_move) == list(ids)
        assert all(place not in owners(before) and owners(after)[place] == seat for place in ids)


def test_a_man_of_morris_is_placed_moved_or_taken_where_it_was_tapped():
    for seat, ids, before, after in moves_made(start("nine_mens_morris")):
        changed = {place for place, _ in owners(before).items() ^ owners(after).items()}
        assert changed == set(ids)
        assert owners(after).get(ids[-1]) == (None if ids[-1] in owners(before) else seat)


def test_an_amazon_stays_in_sight_while_she_is_moved():
    chosen = play(start("amazons"), "7,1")
    assert labels(chosen.scene(0)) == labels(start("amazons").scene(0))
    shot = play(chosen, "5,1", "7,1").scene(0)
    assert (labels(shot)["5,1"], labels(shot)["7,1"]) == ("white amazon", "arrow")
    assert places(shot)["5,1"].items[0].id == places(chosen.scene(0))["7,1"].items[0].id


def test_pentago_marks_the_marble_where_the_turn_left_it():
    game = start("pentago")
    for move in game.legal(0).moves:
        if move[:2] in ("a1", "e1", "c5", "f4"):
            scene = game.play(0, move).scene(None)
            assert list(scene.last_move) == [next(iter(owners(scene))), taps(game, move)[0][1]]


def test_ultimate_tic_tac_toe_takes_a_board_by_any_square_and_then_a_square():
    game = start("ultimate_tic_tac_toe")
    assert taps(game, "Choose local board 5") == [[f"{y},{x}"] for y, x in product("456", "789")]
    assert taps(play(game, "5"), "Local board 5: x(2,0)") == [["6,7"]]
    scene = play(game, "5", "2,0").scene(None)
    assert (owners(scene), list(scene.last_move)) == ({"6,7": 0}, ["6,7"])


def test_a_box_goes_to_whoever_drew_its_last_line():
    game = play(start("dots_and_boxes", num_cols=3), "h,0,2", "h,1,2", "v,0,2", "v,0,3")
    board = game.scene(None).zones[0]
    drawn = {link.id: link.owner for link in board.links if link.owner is not None}
    assert drawn == {"h,0,2": 0, "h,1,2": 1, "v,0,2": 0, "v,0,3": 1}
    assert {at.id: at.owner for at in board.places if at.owner is not None} == {"box 0,2": 1}


@pytest.mark.parametrize("name", ["mancala", "oware"])
def test_a_pit_on_the_near_side_is_emptied_and_no_seed_is_lost(name):
    for seat, [pit], before, after in moves_made(start(name), every=3):
        assert (places(before)[pit].owner, places(before)[pit].y > 0) == (seat, True)
        assert places(before)[pit].items[0].count > places(after)[pit].items[0].count
        assert sum(place.items[0].count for place in places(after).values()) == 48


def test_nim_takes_the_counter_that_was_tapped_and_all_to_its_right():
    game = start("nim")
    assert taps(game, "pile:3, take:2;") == [["3.4"]]
    after = play(game, "3,2").scene(None)
    assert owners(game.scene(None)).keys() - owners(after) == {*after.last_move} == {"3.4", "3.5"}


def test_2048_shows_each_tile_and_marks_the_new_one():
    for game in list(random_game(start("2048", max_tile=64)))[1:-1]:
        scene = game.scene(0)
        shown = [place.items[0].glyph if place.items else "0" for place in places(scene).values()]
        assert shown == str(game.state.spiel).split()
        new = places(scene)[scene.last_move[0]]
        added = f"{new.items[0].glyph} appears in row {new.y + 1:g}, column {new.x + 1:g}"
        assert added in game.events[-1].text


@pytest.mark.parametrize("name", ["pig", "einstein_wurfelt_nicht"])
def test_the_die_shows_what_was_rolled(name):
    for game in list(random_game(start(name)))[1:-1]:
        [die] = [item for zone in game.scene(0).zones for item in zone.items if item.kind == "die"]
        told = re.search(r"rolls (\d)", game.events[-1].text)
        assert die.count == (int(told[1]) if told else None)


def test_chess_faces_its_player():
    white, black, spectator = (places(start("chess").scene(seat)) for seat in (1, 0, None))
    assert [(board["a1"].x, board["a1"].y) for board in (white, black)] == [(0, 7), (7, 0)]
    assert spectator == white
    [knight] = white["g1"].items
    assert (knight.glyph, knight.owner, knight.label) == ("♘", 1, "white knight")


def test_checkmate_marks_the_king():
    scene = play(start("chess"), "f3", "e5", "g4", "Qh4").scene(None)
    assert (list(scene.last_move), list(scene.winning)) == (["d8", "h4"], ["e1"])


def test_a_king_castles_by_its_own_move_or_onto_its_rook_and_both_slide():
    game = at_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    assert taps(game, "O-O") == [["e1", "g1"], ["e1", "h1"]]
    assert taps(play(game, "O-O"), "O-O-O") == [["e8", "c8"], ["e8", "a8"]]
    before, after = places(game.scene(1)), places(play(game, "O-O").scene(1))
    assert (after["g1"].items, after["f1"].items) == (before["e1"].items, before["h1"].items)


def test_in_chess960_a_kings_single_step_is_not_castling():
    game = at_fen("4k3/8/8/8/8/8/8/RR3K1R w HB - 0 1", chess960=True)
    assert (taps(game, "Kg1"), taps(game, "O-O")) == ([["f1", "g1"]], [["f1", "h1"]])
    assert taps(game, "O-O-O") == [["f1", "c1"], ["f1", "b1"]]


def test_promotions_differ_by_their_labels():
    scene = at_fen("8/P7/7k/8/8/8/8/K7 w - - 0 1").scene(1)
    offered = {tap.notation: tap.label for tap in scene.taps if list(tap.ids) == ["a7", "a8"]}
    assert offered == {"a8=Q": "Queen", "a8=R": "Rook", "a8=B": "Bishop", "a8=N": "Knight"}


def test_go_has_no_column_i_and_tells_of_a_pass():
    game = play(start("go"), "j19", "pass")
    stone = places(game.scene(0))["j19"]
    assert (stone.x, stone.y, stone.items[0].label) == (8, 0, "black stone")
    assert (rows(game.scene(0)), buttons(game)) == ({"table": ["White passed."]}, ["Pass"])


def test_any_cell_of_a_column_drops_a_disc_and_four_are_marked():
    assert taps(start("connect_four"), "x3") == [[f"d{row}"] for row in range(6, 0, -1)]
    scene = play(start("connect_four"), *"0101010").scene(None)
    assert (list(scene.last_move), list(scene.winning)) == (["a4"], ["a1", "a2", "a3", "a4"])


def test_hex_marks_only_the_group_that_won():
    scene = play(start("hex", board_size=3), "c3", "a1", "b1", "c1", "a2", "b2", "a3").scene(None)
    assert sorted(scene.winning) == ["a2", "a3", "b1"]


def men(scene, seat):
    stacks = {name: item for name, place in places(scene).items() for item in place.items}
    return Counter({name: item.count for name, item in stacks.items() if item.owner == seat})


@pytest.mark.parametrize("seat", [0, 1])
def test_backgammon_opens_alike_for_each_player(seat):
    scene = start("backgammon").scene(seat)
    assert men(scene, seat) == {"24": 2, "13": 5, "8": 3, "6": 5}
    assert men(scene, 1 - seat) == {"1": 2, "12": 5, "17": 3, "19": 5}


def test_a_man_of_backgammon_may_use_both_dice_in_one_step():
    game = start("backgammon")
    offered = {tuple(tap.ids): tap.label for tap in game.scene(0).taps}
    assert "Dice: 23" in str(game.state.spiel)
    assert offered["13", "10", "10", "8"] == offered["13", "8"] == "13/10/8"
    assert offered["13", "11", "11", "8"] == "13/11/8"


def test_every_tap_of_backgammon_moves_the_men_that_it_names():
    games, dice = list(random_game(start("backgammon"))), Dice("taps")
    for game in [*games[:-20:5], *games[-20:-1]]:
        seat = game.to_move[0]
        scene = game.scene(seat)
        for tap in dice.shuffled(scene.taps)[:4]:
            expected, path = men(scene, seat), [name for name in tap.ids if name != "die 1"]
            expected.subtract(path[::2])
            expected.update(path[1::2])
            after = game.play(seat, tap.notation).scene(seat, with_moves=False)
            assert men(after, seat) == expected
            assert {*path[:1], *path[-1:]} <= set(after.last_move)


def test_a_poker_shows_the_bets_and_only_ones_own_card():
    game = play(dealt(start("leduc_poker", 3), [7, 0, 2]), "raise", "fold")
    assert rows(game.scene(2)) == {
        "table": ["shared card, face down", "in the pot: 5"],
        "seat 0": ["face-down card", "staked: 3", "Bet"],
        "seat 1": ["staked: 1", "Folded"],
        "seat 2": ["jack of spades", "staked: 1"],
    }
    assert buttons(game) == ["Fold", "Call 2", "Raise by 2"]


def test_kuhns_buttons_say_what_a_pass_or_a_bet_means():
    game = start("kuhn_poker")
    assert (buttons(game), buttons(play(game, "bet"))) == (["Check", "Bet 1"], ["Fold", "Call 1"])


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_pokers_loser_loses_the_stake_that_was_shown(name, seats):
    for seed in range(15):
        *_, end = random_game(start(name, seats, str(seed)), str(seed))
        items = [item for zone in end.scene(None).zones for item in zone.items]
        stakes = [item.count for item in items if item.caption == "staked"]
        for stake, score in zip(stakes, end.outcome.scores, strict=True):
            assert score >= 0 or score == -stake


@pytest.mark.parametrize(
    ("name", "deals", "moves"),
    [
        ("kuhn_poker", list(permutations(range(3), 2)), ["pass", "bet", "pass"]),
        ("leduc_poker", list(permutations(range(6), 2)), ["raise", "fold"]),
        ("liars_dice", list(product(range(6), repeat=2)), ["1-2", "2-6"]),
    ],
)
@pytest.mark.parametrize("observer", [0, 1, None])
def test_a_scene_shows_ones_own_deal_and_nothing_of_anothers(name, deals, moves, observer):
    by_own_card = {}
    for deal in deals:
        games = [play(dealt(start(name), deal), *moves[:count]) for count in range(len(moves) + 1)]
        drawn = repr([game.scene(observer) for game in games])
        by_own_card.setdefault(None if observer is None else deal[observer], set()).add(drawn)
    assert all(len(drawn) == 1 for drawn in by_own_card.values())
    assert len(set.union(*by_own_card.values())) == len(by_own_card)


@pytest.mark.parametrize(
    "name", ["goofspiel", "oshi_zumo", "blotto", "matrix_rps", "phantom_ttt", "dark_hex"]
)
def test_a_hidden_move_shows_only_in_its_movers_scene(name):
    game = start(name)
    afters = [game.play(0, move) for move in list(game.legal(0).moves)[:6]]
    different = [len({repr(after.scene(seat)) for after in afters}) for seat in (0, 1, None)]
    assert different == [len(afters), 1, 1]
