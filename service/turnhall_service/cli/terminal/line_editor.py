"""A person's keyboard, with history and completion."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from turnhall_ruleset.hosting import printable
from turnhall_service.cli.terminal.forms import last_word
from turnhall_service.cli.terminal.keyboard import Prompt
from turnhall_service.cli.terminal.screen import ISOLATES


class LineEditor:
    """Steps aside when the match changes, and comes back with what was typed so far."""

    attended = True

    def __init__(self) -> None:
        self._output = create_output()
        if isinstance(self._output, Vt100_Output):
            # The answer could arrive between two prompts, and be echoed as rubbish.
            self._output.enable_cpr = False
        self._sessions: dict[str, PromptSession[Any]] = defaultdict(self._new_session)
        self._drafts: dict[str, Document] = {}

    def half_typed(self, typist: str) -> str:
        return self._drafts.get(typist, Document()).text

    async def read(self, prompt: Prompt, changed: asyncio.Event) -> str | None:
        session = self._sessions[prompt.typist]

        async def step_aside() -> None:
            await changed.wait()
            if not session.app.is_done:
                self._drafts[prompt.typist] = session.default_buffer.document
                session.app.exit(result=None)

        def begin() -> None:
            session.app.create_background_task(step_aside())

        line: str | None = await session.prompt_async(
            _styled(prompt.label, "bold"),
            rprompt=lambda: _styled(prompt.status()),
            refresh_interval=0.5 if prompt.status() else 0,
            completer=_LineCompleter(prompt),
            default=self._drafts.pop(prompt.typist, ""),
            pre_run=begin,
            handle_sigint=False,
        )
        return line

    async def pause(self, message: str) -> None:
        await self.secret(message)

    async def secret(self, label: str) -> str:
        line: str = await self._new_session().prompt_async(
            _styled(label, "bold"), is_password=True, handle_sigint=False
        )
        return line

    def _new_session(self) -> PromptSession[Any]:
        return PromptSession(
            output=self._output,
            erase_when_done=True,
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=8,
            interrupt_exception=EOFError,
        )


def _styled(text: str, style: str = "") -> StyleAndTextTuples:
    # prompt_toolkit would lose a character of no width at the start of a line.
    parts = filter(None, re.split(f"([{ISOLATES}])", printable(text, keep=ISOLATES)))
    return [("[ZeroWidthEscape]" if part in ISOLATES else style, part) for part in parts]


class _LineCompleter(Completer):
    """Completes the whole line to a move or a command, and within a form, the last word."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        begun = typed.lstrip().casefold()
        choices = list(self._prompt.moves)
        if begun.startswith("/"):
            choices += [f"/{word.removeprefix('/')}" for word in self._prompt.commands]
        elif begun or not choices:
            choices += self._prompt.commands
        for choice in choices:
            if choice.casefold().startswith(begun) and choice != typed:
                yield Completion(printable(choice), -len(typed))
        word = last_word(typed)
        for choice in self._prompt.next_words(typed):
            if choice.casefold().lstrip('"').startswith(word.casefold().lstrip('"')):
                yield Completion(printable(choice), -len(word))
