# Each target sets up all that it needs, given Python 3.11 or later. `lint` and the tests also need npm.

PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen
ESLINT := node_modules/.bin/eslint
AXE := node_modules/axe-core/axe.min.js

# Hundreds of processes start, and each would otherwise compile its Python afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-quick test-install test-all lint interface catalogues gallery bench setup uv

demo: | $(UV)
	$(RUN) python examples/demo.py

test: $(AXE) | $(UV)
	$(RUN) pytest -n auto

test-quick: $(AXE) | $(UV)
	$(RUN) pytest -n auto -m "not slow"

# FROM=wheel or FROM=git tries only that way. OTHER_PYTHON is the interpreter to install into.
test-install: | $(UV)
	$(RUN) pytest tests/install -k "$(FROM)"

test-all: test test-install

lint: $(ESLINT) | $(UV)
	$(UV) lock --check
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(ESLINT) --max-warnings 0

# After adding a command, flag, setting, Python name or route.
interface: | $(UV)
	$(RUN) python -m tests.frozen.interface
	$(RUN) python -m tests.acceptance.reference

# After changing the wording of puzzles. NEW=es starts a catalogue for another language.
catalogues: | $(UV)
	$(RUN) python -m tests.core.catalogues $(NEW)

gallery: | $(UV)
	$(RUN) python docs/gallery.py

# WORDS is a large list for dense crosswords. A failure does not stop the others.
bench: | $(UV)
	status=0; \
	for words in maze_rate pipeline ceiling scale bank server crowd mazes tilings "crosswords $(WORDS)" snakes "snakes evolution" exports first_run books "faults 1000"; do \
	  $(RUN) python -m benchmarks.$$words || status=1; \
	done; exit $$status

uv: | $(UV)

setup: | $(UV)
	$(UV) sync --frozen

$(ESLINT) $(AXE): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $(ESLINT) $(AXE)

# Debian's Python comes without venv, and pip alone will do.
.tools/bin/uv:
	if $(PYTHON) -m venv .tools; then .tools/bin/python -m pip install --quiet uv; \
	else rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; fi
