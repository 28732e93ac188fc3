PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)
RELEASED_CONTRACT := tests/compatibility/contract.binpb

.PHONY: run test lint format generate pins freeze

run: .venv/.run  ## Serve on 127.0.0.1; flags go in ARGS
	exec $(BIN)/turnhall serve $(ARGS)

test: .venv/.dev  ## Run every test; pytest's flags go in ARGS
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev  ## Check style, types, imports, the contract and the generated code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against $(RELEASED_CONTRACT)
	$(BIN)/buf format --diff --exit-code
	$(BIN)/python scripts/generate_python.py --check
	$(BIN)/python scripts/generate_openapi.py --check

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/buf format --write

generate: .venv/.dev  ## Write all generated code again from proto/
	$(BIN)/python scripts/generate_python.py
	$(BIN)/python scripts/generate_openapi.py

pins: $(BIN)/uv  ## Bring constraints.txt in line with pyproject.toml
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --group dev \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

freeze: lint  ## At a release: make today's contract, names and flags the ones to stay compatible with
	$(BIN)/pytest tests/compatibility
	$(BIN)/buf build --exclude-source-info --output $(RELEASED_CONTRACT)
	$(BIN)/python -m tests.compatibility.surface

include $(wildcard make/*.mk)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt uv

INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt

.venv/.run: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[openspiel,postgres]' --group dev
	@touch $@ .venv/.run
