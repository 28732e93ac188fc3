"""Generate the Python code for proto/, or with --check confirm that it is current."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROTO = ROOT / "proto"

# A proto's path equals its Python package's, so each lands beside the code that owns it.
HOMES = {
    "turnhall": ROOT / "clients/python",
    "turnhall_planet_blue": ROOT / "plugins/planet_blue",
    "turnhall_starslide": ROOT / "plugins/starslide",
}


def generate() -> dict[Path, bytes]:
    """Return what each generated file should hold."""
    with tempfile.TemporaryDirectory() as folder:
        sources = sorted(str(path.relative_to(PROTO)) for path in PROTO.rglob("*.proto"))
        _protoc(sources, python=folder, mypy=f"quiet:{folder}")
        _protoc(["turnhall/v1/service.proto"], grpc_python=folder, mypy_grpc=f"quiet:{folder}")
        made = {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.py*")}
    made |= {path.parent / "__init__.py": b"" for path in made}
    return {HOMES[path.parts[0]] / path: content for path, content in made.items()}


def _protoc(sources: list[str], **outputs: str) -> None:
    tools = Path(sys.executable).parent
    command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTO}"]
    command += [f"--plugin={tools / f'protoc-gen-{name}'}" for name in ("mypy", "mypy_grpc")]
    command += [f"--{name}_out={target}" for name, target in outputs.items()]
    subprocess.run(command + sources, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    check = parser.parse_args().check

    wanted = generate()
    present = {
        path: path.read_bytes()
        for package, home in HOMES.items()
        for path in (home / package / "v1").glob("*.py*")
    }
    stale = sorted(path for path in wanted | present if wanted.get(path) != present.get(path))
    if check and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"Out of date, so run `make generate`: {names}")
    for path in stale:
        if path in wanted:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
