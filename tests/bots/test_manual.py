import re
import subprocess
import sys
from pathlib import Path

from tests.bots.toy_games import Nim
from turnhall import Client, MatchStatus
from turnhall_service.bots.roster import bots_for
from turnhall_service.cli.commands.arena import command

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()


def test_the_page_names_every_bot_and_every_flag_of_the_arena():
    flags = [name for option in command.params for name in option.opts if name.startswith("--")]
    assert [name for name in [*bots_for(Nim()), *flags] if f"`{name}" not in PAGE] == []


def test_the_pages_own_bot_plays_a_match_to_its_end(server, tmp_path):
    [program] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "my_bot.py").write_text(program)
    with Client(server.address) as client:
        created = client.create_match("starslide", ["Host", None], options={"move_limit": "20"})
        match_id, token = created.match.id, created.tokens[0]
        arguments = [sys.executable, tmp_path / "my_bot.py", server.address, match_id]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as own_bot:
            try:
                for update in client.watch_match(match_id, token=token):
                    if update.match.legal_moves:
                        client.make_move(match_id, update.match.legal_moves[0], token=token)
                printed, _ = own_bot.communicate(timeout=120)
            finally:
                own_bot.kill()
    assert update.match.status == MatchStatus.MATCH_STATUS_FINISHED
    assert update.match.outcome.reason in ("stuck", "move_limit")
    assert (own_bot.returncode, printed) == (0, f"{update.match.outcome.text}\n")
