"""The examples in the README and the manual, run as they stand against a real server."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

from tests.support.programs import need
from tests.support.receiver import SECRET
from tests.support.service import KEY
from turnhall import AsyncClient, Client, Player

ROOT = Path(__file__).parents[2]


def blocks(page, language, server=None):
    text = (ROOT / page).read_text()
    if server:
        text = text.replace("127.0.0.1:50051", server.address)
        text = text.replace("http://127.0.0.1:8080", server.http_url)
        text = text.replace("ws://127.0.0.1:8080", server.http_url.replace("http", "ws"))
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run(command, folder, typed="", **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path} | variables
    result = subprocess.run(
        command, input=typed, cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def shell(script, folder):
    return run(["bash", "-eo", "pipefail", "-c", script], folder)


def test_the_readmes_program_plays_a_game_to_its_end(server, tmp_path):
    [program] = blocks("README.md", "python", server)
    assert re.search("wins|draw", run([sys.executable, "-c", program], tmp_path).splitlines()[-1])


def test_the_readmes_commands_work(server, tmp_path):
    need("curl", "install the package curl")
    _make, terminal, curl = blocks("README.md", "sh", server)
    printed = shell(terminal, tmp_path)
    for sign in ("planet-blue", "Kadon", "centre", "Level 1"):
        assert sign in printed
    assert "MATCH_STATUS_PLAYING" in shell(curl, tmp_path)


def test_curl_makes_a_move_and_waits_for_the_reply(server, tmp_path):
    need("curl", "install the package curl")
    need("jq", "install the package jq")
    assert "(best) played place" in shell("".join(blocks("docs/http.md", "sh", server)), tmp_path)


def test_a_whole_game_is_played_over_a_bare_websocket(server, tmp_path):
    [program] = blocks("docs/multiplex.md", "python", server)
    assert re.search("wins|draw", run([sys.executable, "-c", program], tmp_path))


def test_the_grpcurl_examples_work(server, tmp_path):
    need("grpcurl", "install it from conda-forge, or with `go install`")
    [script] = blocks("docs/api.md", "sh", server)
    printed = shell(script, tmp_path)
    assert "message Match" in printed
    assert "MATCH_STATUS_WAITING" in printed


def test_the_correspondence_app_tells_of_each_turn_and_result_once(start_server):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    secrets = {"TURNHALL_OPERATOR_KEY": KEY, "TURNHALL_WEBHOOK_SECRET": SECRET}
    server = start_server("--webhook-url", f"http://127.0.0.1:{port}", env=secrets)
    [program] = blocks("docs/apps.md", "python", server)
    command = [sys.executable, "-c", program.replace(", 8090)", f", {port})")]
    with (
        subprocess.Popen(
            command, env=os.environ | secrets, stdout=subprocess.PIPE, text=True
        ) as app,
        Client(server.address, operator_key=KEY) as hall,
    ):
        try:
            assert app.stdout.readline().startswith("To ann: Your turn, by 2")
            [match] = hall.list_matches().matches
            hall.make_move(match.id, "place 1-4", as_seat=0)
            assert app.stdout.readline().startswith("To bo: Your turn")
            hall.make_offer(match.id, "draw", as_seat=0)
            hall.resign(match.id, as_seat=1)
            assert [app.stdout.readline() for _ in range(2)] == [
                f"To {each}: bo resigned, so ann wins.\n" for each in ("ann", "bo")
            ]
            for seat in (0, 1):
                hall.make_offer(match.id, "rematch", as_seat=seat)
            assert app.stdout.readline().startswith("To bo: Your turn")
            made = hall.create_match("starslide", [Player(name="cy", external_id="cy"), "A guest"])
            assert app.stdout.readline() == "To cy: Your turn.\n"
            hall.make_move(made.match.id, "place 1-4", as_seat=0)
            hall.resign(made.match.id, as_seat=1)
            assert app.stdout.readline() == "To cy: A guest resigned, so cy wins.\n"
            assert not server.logged("the webhook's receiver failed")
        finally:
            app.kill()


def test_the_ratings_example_shows_the_change_and_the_leaderboard(server, tmp_path):
    [program] = blocks("docs/ratings.md", "python", server)
    printed = run([sys.executable, "-c", program], tmp_path)
    assert printed.startswith("1500 to 1605\n1500 to 1395\n")
    assert "Ann 1605 (provisional)" in printed


def test_the_users_example_challenges_chats_and_plays(server, tmp_path):
    program, _bot = blocks("docs/users.md", "python", server)
    assert run([sys.executable, "-c", program], tmp_path) == "Bo: Good luck!\n"


async def test_the_bot_takes_challenges_and_plays_many_at_once(server):
    _example, program = blocks("docs/users.md", "python", server)
    async with AsyncClient(server.address) as hall:
        bot, ann = await hall.create_guest("Bot"), await hall.create_guest("Ann")

    async def challenge(hall, *game):
        match_id = (await hall.create_match(*game)).match.id
        async for update in hall.watch_match(match_id):
            if moves := update.match.legal_moves:
                await (
                    hall.make_move(match_id, moves[0])
                    if update.match.revision < 6
                    else hall.resign(match_id)
                )
        return update.match

    environment = os.environ | {"BOT_KEY": bot.key}
    running = await asyncio.create_subprocess_exec(sys.executable, "-c", program, env=environment)
    try:
        async with AsyncClient(server.address, user_credential=ann.key) as hall:
            games = [challenge(hall, "starslide", [bot.user, ann.user]) for _ in range(8)]
            ended = await asyncio.wait_for(asyncio.gather(*games), 60)
    finally:
        running.kill()
        await running.wait()
    assert {(each.outcome.reason, each.revision) for each in ended} == {("resigned", 8)}


def test_the_example_record_replays(tmp_path):
    [record] = blocks("docs/records.md", "text")
    assert "Blue resigned, so Orange wins." in run(["turnhall", "replay", "-"], tmp_path, record)
