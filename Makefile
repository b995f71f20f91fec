# Every target first sets up what it needs, in .venv.

PYTHON ?= python3
BIN := .venv/bin
CORE := $(shell find engine_core -type f) setup.py
INSTALLED := .venv/installed
BUILT := .venv/built

.PHONY: run test lint build clean

run: build  ## Solve the empty 7x6 board
	$(BIN)/zerosum solve connect4 --no-book --progress

test: build
	$(BIN)/python -m pytest -q --numprocesses auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter %.pyx %.pxd %.pxi,$(CORE))
	$(BIN)/mypy

build: $(BUILT)

# The install leaves compiling to the rule below, which rebuilds only what has changed.
$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	ZEROSUM_MODULES= $(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@

$(BUILT): $(INSTALLED) $(CORE)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

clean:
	rm -rf build dist $(BUILT)
	find src -name '*.so' -delete
