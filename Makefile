# Each target sets up all that it needs, given Python 3.11 or later.

PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen --compile-bytecode

.PHONY: demo test lint bench

demo: | $(UV)
	$(RUN) python examples/demo.py

test: | $(UV)
	$(RUN) pytest -n auto

lint: | $(UV)
	$(UV) lock --check
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

bench: | $(UV)
	for words in pipeline mazes "crosswords $(WORDS)" snakes exports faults; do \
	  $(RUN) --group bench python -m benchmarks.$$words; \
	done

# Debian's Python comes without venv, and pip alone will do.
.tools/bin/uv:
	if $(PYTHON) -m venv .tools; then .tools/bin/python -m pip install --quiet uv; \
	else rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; fi
