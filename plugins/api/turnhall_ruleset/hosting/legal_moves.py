"""A seat's legal moves, and which of them a person means by what they type."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct

from turnhall_ruleset._errors import AmbiguousMove, IllegalMove, UnreadableMove
from turnhall_ruleset._forms import Filled, Form
from turnhall_ruleset._ruleset import PartialMoves
from turnhall_ruleset._text import is_printable, listed, quoted
from turnhall_ruleset.hosting import forms, spelling
from turnhall_ruleset.hosting.guard import AnyRuleset, Guard


class Legal(Struct, frozen=True, eq=False):
    ruleset: AnyRuleset
    state: Any
    seat: int
    moves: Mapping[str, Any]
    """Those that are listed, by notation."""
    partial: bool
    forms: Mapping[str, Form]

    def __repr__(self) -> str:
        """Leave out the state, which may be secret."""
        return f"<the legal moves of seat {self.seat}>"

    @classmethod
    def of(cls, ruleset: AnyRuleset, state: Any, seat: int, may_be_none: bool) -> Self:
        with Guard(ruleset, "legal_moves"):
            offered = ruleset.legal_moves(state, seat)
            partial = isinstance(offered, PartialMoves)
            if isinstance(offered, str) or not (len(offered) or partial or may_be_none):
                raise ValueError(f"seat {seat} is to move, so it needs a list of moves")
            moves, by_name = offered, {}
            if Form in map(type, offered):
                moves = [move for move in offered if not isinstance(move, Form)]
                by_name = forms.checked_forms(offered)
            with Guard(ruleset, "notation"):
                write = ruleset.notation
                by_notation = {one_line(write(state, seat, move)): move for move in moves}
            if len(by_notation) < len(moves):
                raise ValueError("two legal moves have the same notation")
        return cls(ruleset, state, seat, by_notation, partial, by_name)

    def read(self, text: str) -> tuple[Any, str | None]:
        """Return the move that is meant, legal or not, and its notation if it is a listed one."""
        if text in self.moves:
            return self.moves[text], text
        if (filled := self.filled(text)) is not None:
            return filled, None
        text = spelling.tidy(text)
        self.check_not_only_forms()
        near = spelling.closest(text, self.moves)
        if near is not None and (meant := self._meant(text, near)) is not None:
            return self.moves[meant], meant
        with Guard(self.ruleset, "parse", UnreadableMove, IllegalMove):
            try:
                return self._parse(text), None
            except AmbiguousMove:
                raise
            except UnreadableMove:
                return self._parse(text.casefold()), None

    def filled(self, text: str) -> Filled | None:
        """Read text that begins with the name of one of the forms, and is no listed move."""
        form = forms.form_named_in(text, self.forms) if self.forms else None
        if form is None or spelling.closest(text[: forms.LONGEST_FORM], self.moves):
            return None
        return forms.read_form(form, text)

    def check_not_only_forms(self) -> None:
        """Where only forms are on offer, the rules need not expect anything else."""
        if not (self.moves or self.partial):
            if usages := " or ".join(map(forms.usage, self.forms.values())):
                raise UnreadableMove(f"your move must be a form: {usages}")
            raise IllegalMove("you have no move just now")

    def check_allows(self, move: Any, notation: str) -> None:
        """Never accept what a complete list lacks, whatever `play` has said."""
        checked = isinstance(move, Filled) and self.filled(notation) == move
        if not (self.partial or checked or notation in self.moves):
            moves = listed([*map(forms.usage, self.forms.values()), *self.moves])
            raise IllegalMove(f"{quoted(notation)} is not among your moves: {moves}")

    def _meant(self, text: str, near: str) -> str | None:
        """Return the listed move meant by text that looks like `near`, or None if it is another.

        Only the rules know what is mere spelling: in chess, Bxc6 may be Bxc6+, but never bxc6.
        """
        with Guard(self.ruleset, "parse", AmbiguousMove):
            try:
                read = self._parse(text)
            except AmbiguousMove:
                raise
            except UnreadableMove:
                return near
            except IllegalMove:
                pass
            else:
                for notation, move in self.moves.items():
                    if move == read:
                        return notation
            # Many a `parse` lets any word through for `play` to judge, and so has recognised none.
            return near if self._is_readable(spelling.garbled(text, near)) else None

    def _is_readable(self, text: str) -> bool:
        try:
            self._parse(text)
        except UnreadableMove:
            return False
        except IllegalMove:
            pass
        return True

    def _parse(self, text: str) -> Any:
        return self.ruleset.parse(self.state, self.seat, text)


@lru_cache(4096)
def one_line(notation: str) -> str:
    if not 0 < len(notation) <= spelling.LONGEST_MOVE or not is_printable(notation):
        raise ValueError(f"a notation is one short line of text, not {notation!r}")
    return notation
