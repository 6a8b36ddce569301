PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo graph reference example test test-windows lint bench truth clean

demo: $(VENV)/.ready
	$(BIN)/epmill run data/recordings/rover-restarted.db -o build/demo --force \
		--exclude operator --threshold 10 --evict-age 1000

graph: $(VENV)/.ready
	$(BIN)/python docs/draw_stages.py

reference: $(VENV)/.ready
	$(BIN)/python docs/write_reference.py

example: $(VENV)/.ready
	$(BIN)/python data/recall/experiment.py build/recall
	$(BIN)/python data/recall/eating.py build/eater

test: $(VENV)/.ready
	$(BIN)/pytest -n auto --dist worksteal -q

test-windows: $(VENV)/.ready
	PYTHON=$(BIN)/python tests/wine.sh setup
	bash -o pipefail -c 'tests/wine.sh -m pytest -q -rs $(ONLY) </dev/null 2>&1 | cat'

lint: $(VENV)/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/src && ln -sfn ../.. build/src/epmill
	MYPYPATH=build/src $(BIN)/mypy -p epmill.cli -p epmill.pipeline
	PYTHONPATH=build/src $(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 0 sql

bench: $(VENV)/.ready
	$(BIN)/python benchmarks/bench.py $(ONLY)

truth: $(VENV)/.ready
	$(BIN)/python benchmarks/truth --cache build/truth $(ONLY)

clean:
	rm -rf build $(VENV) *.egg-info

$(VENV)/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	# The last Soar without aliases, for the tests. It cannot share a folder with the current one.
	$(BIN)/python -m pip install --quiet --upgrade --target $(VENV)/soar-9.6.3 soar-sml==9.6.3
	touch $@
