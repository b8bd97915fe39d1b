PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test browser lint bench

demo: $(VENV)/.installed
	@folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && export FOOTY_MODEL="$$folder/demo.json" && \
	$(BIN)/footy fit data/football.csv --where "division=English Premier League" && echo && \
	$(BIN)/footy rank --top 8 && echo && \
	$(BIN)/footy predict Arsenal Chelsea

test: $(VENV)/.installed
	$(BIN)/pytest -n auto -q

browser: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[browser]"
	$(BIN)/pytest -q -o addopts=--import-mode=importlib tests/browser

lint: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/python benchmarks/accuracy.py
	$(BIN)/python benchmarks/speed.py

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@
