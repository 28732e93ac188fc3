"""Public facts that a scene needs and OpenSpiel's observation lacks, as fields for the view."""

from typing import Any

from turnhall_openspiel.position import Position


def winner(position: Position) -> dict[str, Any]:
    scores = position.spiel.returns()
    return {"winner": scores.index(max(scores)) if any(scores) else None}


def seats(position: Position) -> dict[str, Any]:
    return {"seats": position.seats}


def board_size(position: Position) -> dict[str, Any]:
    return {"board_size": position.options["board_size"]}


def dice_each(position: Position) -> dict[str, Any]:
    return {"numdice": position.options["numdice"]}


def blotto(position: Position) -> dict[str, Any]:
    return {**seats(position), **{name: position.options[name] for name in ("coins", "fields")}}


def lines(position: Position) -> dict[str, Any]:
    """Who drew each line of dots and boxes, by its notation, such as h,1,0."""
    spiel = position.spiel
    drawn = {
        spiel.action_to_string(move.player, move.action)[3:-1]: move.player
        for move in spiel.full_history()
    }
    return {"lines": drawn}


def men(position: Position) -> dict[str, Any]:
    """How many men each seat of backgammon has on its own points 1 to 24."""
    x, o = ([position.spiel.board(seat, at) for at in range(24)] for seat in (0, 1))
    return {"men": [x[::-1], o]}


def einstein_roll(position: Position) -> dict[str, Any]:
    return {"roll": None if position.spiel.is_terminal() else position.history[-1] + 1}


def pig_roll(position: Position) -> dict[str, Any]:
    rolled = position.last_move == "roll" and position.spiel.full_history()[-1].player < 0
    roll = position.history[-1] + 1 if rolled else None
    return {"roll": roll, "winscore": position.options["winscore"]}


def new_tile(position: Position) -> dict[str, Any]:
    """The score in 2048, and the cell where a tile has just appeared, in reading order."""
    cell = None if position.spiel.is_terminal() else position.history[-1] // 2
    return {"score": int(position.spiel.returns()[0]), "new_tile": cell}
