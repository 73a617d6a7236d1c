PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: examples test test-outside lint bench pictures messages libraries

examples: .venv/installed libraries
	$(BIN)/sheetgen build

test: .venv/installed-dev libraries
	$(BIN)/pytest -n auto -m 'not outside'

test-outside: .venv/installed-dev libraries
	$(BIN)/pytest -n auto -m outside

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev libraries
	$(BIN)/python tools/bench.py $(ROWS)
	$(if $(ROWS),,$(BIN)/python tools/bench_builder.py)

pictures: .venv/installed libraries
	$(BIN)/python tools/pictures.py

messages: .venv/installed
	$(BIN)/python tools/messages.py

libraries: .venv/installed
	@$(BIN)/python -m compileall -q sheetgen
	@sh tools/libraries.sh $(BIN)/python

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "sheetgen needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@
