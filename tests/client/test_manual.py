import re
from pathlib import Path

import turnhall

MANUAL = (Path(__file__).parents[2] / "clients/python/README.md").read_text()
KEY = "a-key-for-the-manual-s-examples"


def test_the_examples_run(server, start_server, capsys):
    keyed = start_server("--operator-key", KEY)
    names = {"OPERATOR_KEY": KEY}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        address = keyed.address if "OPERATOR_KEY" in example else server.address
        exec(example.replace("127.0.0.1:50051", address), names)
    printed = capsys.readouterr().out
    assert "NOT_YOUR_TURN" in printed
    assert "Bo resigned" in printed
    assert "Bo says Good luck" in printed


def test_the_manual_names_every_method_and_exception():
    methods = [name for name in dir(turnhall.Client) if not name.startswith("_")]
    errors = [
        name
        for name, value in vars(turnhall).items()
        if isinstance(value, type) and issubclass(value, Exception)
    ]
    assert [name for name in methods + errors if f"`{name}" not in MANUAL] == []
