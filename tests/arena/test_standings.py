from turnhall_ruleset import Outcome
from turnhall_service.arena.contest import Contest, Result
from turnhall_service.arena.standings import first_players_advantage, of_entrant, of_seat


def won_by(seat, scores):
    return Outcome(reason="won", winners=[seat], scores=scores)


RESULTS = [
    Result((0, 1), 0, won_by(0, [9, 1]), ((0.25, 0.75), (0.125,))),
    Result((1, 0), 0, won_by(1, [2, 5]), ((0.125,), (2.0,))),
    Result((0, 1), 0, Outcome(reason="tie", draw=True, scores=[4, 4]), ((), ())),
    Result((1, 0), 1, None, ((), ())),
]


def test_an_entrant_is_followed_from_seat_to_seat():
    standing = of_entrant(RESULTS, 0)
    assert (standing.won, standing.drawn, standing.lost) == (2, 2, 0)
    assert (standing.win_rate.value, standing.points.value, standing.score.value) == (0.5, 0.75, 6)
    assert (standing.mean_time, standing.longest_time) == (1, 2)


def test_a_seat_is_counted_whoever_sat_there():
    standing = of_seat(RESULTS, 0)
    assert (standing.won, standing.drawn, standing.lost, standing.score.value) == (1, 2, 1, 5)


def test_the_advantage_belongs_to_whoever_moved_first_and_not_to_seat_0():
    results = [Result((0, 1, 2), seat, won_by(seat, [0] * 3), ((),) * 3) for seat in (1, 2)]
    assert first_players_advantage(results).value == 1
    assert first_players_advantage(RESULTS).value == 0


def test_each_entrant_has_each_seat_in_turn():
    contest = Contest("nim", {}, ("a", "b", "c"), 3, "seed", None, 100)
    assert [contest.seating(game) for game in range(4)] == [
        (0, 1, 2),
        (2, 0, 1),
        (1, 2, 0),
        (0, 1, 2),
    ]
