from collections import Counter
from itertools import permutations

import pytest

from turnhall_ruleset import Dice

# From `printf STEP:COUNT | openssl dgst -sha256 -hmac SEED`. Stored matches depend on these.
DIGESTS = {
    ("turnhall", 0): [
        0xB005069FD2168D850D80C26D1CF3C5308E6BB2F6B66A63EEAC93038EE3B7BD9E,
        0xC8F89109D6A76BA64335F93175C936525F9888AF799A13F22E61F9FBF45A2FA8,
        0xB7A8A26D6FEA2BF830ADC73EA3D28C6E3CA29C1BF085092966978C108B0ECA9C,
    ],
    ("turnhall", 7): [0x443D850FB8CD031E07F9E3D0372590B5926A1AE5021B3E96047DC0B04DBCA73B],
    ("sémence", 0): [0xEB60DAB593B954BE0E19EFA11CEFD19BB68A7A306D88D0813253B0A456229FA5],
}


@pytest.mark.parametrize("bound", [1, 6, 52, 10**30 + 57, 2**128])
@pytest.mark.parametrize(("seed", "step"), DIGESTS)
def test_rolls_are_the_remainders_of_the_documented_digests(seed, step, bound):
    dice = Dice(seed, step)
    digests = DIGESTS[seed, step]
    assert [dice.below(bound) for _ in digests] == [digest % bound for digest in digests]


def test_a_shuffle_is_fixed_for_ever():
    # The digests leave 2, 1 and 0 over 4, 3 and 2. Swapping from the end: abdc, adbc, dabc.
    assert Dice("turnhall").shuffled("abcd") == list("dabc")


def test_a_weighted_roll_is_fixed_for_ever():
    dice = Dice("turnhall")
    thousandths = [(digest % 2**53) * 1000 // 2**53 for digest in DIGESTS["turnhall", 0]]
    assert [dice.weighted([0.5] * 1000) for _ in range(3)] == thousandths


def test_every_order_is_about_as_likely_as_the_next():
    dice = Dice("fair")
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    assert set(counts) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in counts.values())


def test_weights_set_the_odds_and_a_zero_never_comes_up():
    dice = Dice("fair")
    counts = Counter(dice.weighted([0, 1, 0, 3, 0]) for _ in range(4000))
    assert set(counts) == {1, 3}
    assert 900 < counts[1] < 1100


def test_a_shuffle_leaves_its_input_alone():
    cards = list(range(20))
    shuffled = Dice("any").shuffled(cards)
    assert shuffled != cards == sorted(shuffled)


def test_dice_know_whether_they_were_rolled():
    dice = Dice("any")
    assert (dice.shuffled([]), dice.shuffled([1]), dice.used) == ([], [1], False)
    dice.below(2)
    assert dice.used


@pytest.mark.parametrize("bound", [0, -1, 2**128 + 1])
def test_an_impossible_bound_is_refused(bound):
    with pytest.raises(ValueError, match="bound must be from 1"):
        Dice("any").below(bound)


@pytest.mark.parametrize("weights", [[], [0, 0], [2, -1], [float("inf")], [1, float("nan")]])
def test_impossible_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weights must be"):
        Dice("any").weighted(weights)
