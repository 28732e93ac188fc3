"""Games of heaps and seeds."""

from turnhall_openspiel import endings
from turnhall_openspiel.entry import Entry
from turnhall_openspiel.scenes import counting
from turnhall_ruleset import Flag, Number

ENTRIES = (
    Entry(
        name="mancala",
        title="Mancala",
        summary="Sow seeds, and gather more in your store.",
        rules="These are the rules of Kalah. Empty one of your pits, and sow its seeds one by one "
        "anticlockwise, into your own store but not your rival's. If the last lands in your "
        "store, move again. If it lands in an empty pit of yours, it captures any seeds opposite. "
        "When one side is empty, whoever has more seeds in store and pits wins.",
        departures="A last seed that lands opposite an empty pit stays where it is, and does not "
        "go to your store.",
        notation="Write a pit, as `3`. South's are 1 to 6 from the left, along the bottom, and "
        "North's are 8 to 13 from the right.",
        shape=r"\d+",
        seat_names=("South", "North"),
        ending=endings.mancala,
        scene=counting.mancala,
    ),
    Entry(
        name="oware",
        title="Oware",
        summary="Sow seeds, and capture more than half.",
        rules="Empty one of your houses, and sow its seeds anticlockwise, skipping that house. If "
        "the last makes two or three in a rival's house, capture them, and likewise the unbroken "
        "run of such houses before it, unless that would take all. You must feed a rival who has "
        "no seeds. When play cannot go on, each side keeps the seeds in its houses. More seeds "
        "win.",
        departures="The first repeated position ends the game in the same way, with no need to "
        "agree.",
        notation="Write a house, as `C`. South's are `A` to `F`, and North's are `a` to `f`.",
        shape=r"[a-z]",
        seat_names=("South", "North"),
        options=[Number("num_seeds_per_house", 4, 3, 6, help="Seeds in a house at the start.")],
        ending=endings.oware,
        scene=counting.oware,
    ),
    Entry(
        name="nim",
        title="Nim",
        summary="Leave the last counter to your rival.",
        rules="The piles hold 1, 3, 5 and 7 counters. Take as many as you like from one pile. "
        "Whoever takes the last counter loses.",
        notation="Write the pile, counting from 1, and how many to take, as `4,2`.",
        shape=r"\d+ \d+",
        trimmings=r"pile:|take:|;",
        seat_names=("First", "Second"),
        options=[Flag("is_misere", True, help="Turn this off, and the last counter wins.")],
        scene=counting.nim,
    ),
)
