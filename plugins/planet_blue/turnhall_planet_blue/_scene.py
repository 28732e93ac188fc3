"""A view drawn as a scene."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from turnhall_planet_blue._cards import Card, Colour, Effect, Side, contacts_between
from turnhall_planet_blue._moves import DeckEnd, End, Move, Place, PutBack, Resolve, Tip, parse
from turnhall_planet_blue._parts import COLOURS, EFFECTS, SIDES
from turnhall_planet_blue._table import COLUMNS, WIDTH, Cell
from turnhall_planet_blue._words import EFFECT_NAMES, cards_drawn, counted, deed, one_of
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import Item, Scene, Tap, Zone, grid

_COLOURS = {number: colour for colour, number in COLOURS.items()}
_SIDES = {number: side for side, number in SIDES.items()}
_EFFECTS = {number: effect for effect, number in EFFECTS.items()}
_FACES = {pb.FACE_GREEN: Colour.GREEN, pb.FACE_BLUE: Colour.BLUE}


def scene(view: pb.View, moves: Iterable[Move]) -> Scene:
    zones = [_counters(view), _strata(view), *_task(view), _deck(view), _hand(view)]
    greened = [
        str(_cell(card.cell))
        for card in view.table.cards
        if card.sideways and card.colour == pb.COLOUR_GREEN and card.cell.level > 1
    ]
    return Scene(
        zones,
        [tap for move in moves for tap in _taps(view, move)],
        last_move=_last_touched(view),
        winning=greened if view.ending == pb.ENDING_WON else [],
    )


def _counters(view: pb.View) -> Zone:
    counts = {"points": view.score}
    if view.ending != pb.ENDING_WON:
        counts |= {"water needed": view.water_needed, "water held": view.water_held}
    if view.phase != pb.PHASE_OVER:
        counts["to place in the era"] = view.era_cards
    items = [Item("counter", caption=caption, count=count) for caption, count in counts.items()]
    return Zone("row", items, id="counters")


def _strata(view: pb.View) -> Zone:
    cards = {_cell(card.cell): _table_card(card) for card in view.table.cards}
    top = max(view.table.height, 2, *(cell.level for cell in view.open_cells))
    levels = range(top, 0, -1)
    board = grid("squares", [[cards.get(Cell(x, level)) for x in range(WIDTH)] for level in levels])
    met = view.table.aim_met
    columns = [f"{name} ✓" if done else name for name, done in zip(COLUMNS, met, strict=True)]
    label = f"Turn {view.turn}: the aim is met in {sum(met)} of {WIDTH} columns"
    return Zone(
        "squares", id="strata", label=label, places=board.places, columns=columns, rows=board.rows
    )


def _table_card(message: pb.Card) -> Item:
    colour, facing = _card(message)
    if not facing:
        return Item("piece", label=f"upright {colour} card", picture=f"{colour}.svg")
    label = f"sideways card, {colour} to the {facing}"
    if message.needs_water:
        return Item("piece", label=f"{label}, needs water", picture=f"{colour}-{facing}-dry.svg")
    return Item("piece", label=label, picture=f"{colour}-{facing}.svg")


def _task(view: pb.View) -> Iterator[Zone]:
    """Lay out what the player must deal with now."""
    if view.to_place.count:
        yield Zone("row", _sorted_pile(view.to_place, "waiting"), id="waiting", label="To place")
    elif view.to_put_back.count:
        cards = _sorted_pile(view.to_put_back, "waiting")
        yield Zone("row", cards, id="waiting", label="To put back")
    elif view.phase == pb.PHASE_CONTACT:
        effects = [
            _effect(_SIDES[contact.side], _EFFECTS[effect])
            for contact in view.contacts
            for effect in contact.effects
        ]
        yield Zone("row", effects, id="contacts", label=f"Contacts of {_cell(view.tipped)}")


def _effect(side: Side, effect: Effect) -> Item:
    name = EFFECT_NAMES[effect]
    caption = f"← {name}" if side is Side.LEFT else f"{name} →"
    return Item("text", id=f"{side} {effect}", label=f"{name}, on the {side}", caption=caption)


def _deck(view: pb.View) -> Zone:
    runs = groupby(view.deck.faces, _FACES.get)
    cards = [_loose_cards(colour, len(list(run))) for colour, run in runs]
    unknown = f"Unseen: {view.unknown_green} green, {view.unknown_blue} blue."
    return Zone("row", cards, id="deck", label=f"Deck, top first. {unknown}")


def _hand(view: pb.View) -> Zone:
    label = "Hand" if view.hand.count else "Hand: empty"
    return Zone("row", _sorted_pile(view.hand, "hand"), id="hand", label=label, owner=0)


def _sorted_pile(pile: pb.Pile, name: str) -> list[Item]:
    runs = groupby(pile.faces, _FACES.get)
    return [_loose_cards(each, len(list(run)), f"{name} {each or 'hidden'}") for each, run in runs]


def _loose_cards(colour: Colour | None, count: int, name: str = "") -> Item:
    label = counted(count, f"{colour or 'unknown'} card")
    if colour is None:
        return Item("card", id=name, label=label, count=count)
    # The picture is the whole card, so it needs no white card behind it.
    return Item("piece", id=name, label=label, picture=f"{colour}.svg", count=count)


def _taps(view: pb.View, move: Move) -> Iterator[Tap]:
    lost = next((each.reason for each in view.warnings if each.move == move.notation), None)
    warning = f". This loses the game: {lost}." if lost else ""
    match move:
        case Tip(cell, side):
            cards = {_cell(card.cell): _card(card) for card in view.table.cards}
            left, right = (cards.get(Cell(cell.column + step, cell.level)) for step in (-1, 1))
            tipped = Card(cards[cell].colour, side)
            contacts = contacts_between(left, tipped, right)
            effects = " ".join(f"On its {each.side}: {one_of(each.effects)}." for each in contacts)
            label = f"{tipped.colour.capitalize()} to the {side}. {effects or 'No contact.'}"
            yield Tap(move.notation, [str(cell)], label=label)
        case Resolve(side, effect):
            level = view.tipped.level
            what = deed(move, level, cards_drawn(move, level, view.deck.count))
            label = f"{EFFECT_NAMES[effect]}: {what}{warning}"
            yield Tap(move.notation, [f"{side} {effect}"], label=label)
        case Place(colour, cell):
            pile = "hand" if view.phase == pb.PHASE_ERA else "waiting"
            for ids in [str(cell)], [f"{pile} {colour}", str(cell)]:
                yield Tap(move.notation, ids, label=f"Place {colour} on {cell}")
        case PutBack(deck_end, colour):
            where = "on top of" if deck_end is DeckEnd.TOP else "under"
            yield Tap(move.notation, label=f"{colour.capitalize()} {where} the deck")
        case End():
            yield Tap(move.notation, label=f"End the main phase{warning}")


def _last_touched(view: pb.View) -> list[str]:
    if view.HasField("tipped"):
        return [str(_cell(view.tipped))]
    if view.last_move.startswith(("tip", "place")):
        move = parse(view.last_move)
        assert isinstance(move, Tip | Place)
        return [str(move.cell)]
    return []


def _cell(message: pb.Cell) -> Cell:
    return Cell(message.column, message.level)


def _card(message: pb.Card) -> Card:
    facing = Side.LEFT if message.left == message.colour else Side.RIGHT
    return Card(_COLOURS[message.colour], facing if message.sideways else None)
