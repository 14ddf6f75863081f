# Each target makes the environment that it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark

run: .venv/run.stamp
	$(BIN)/lingam-explorer $(FLAGS)

test: .venv/test.stamp
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(FLAGS)

lint: .venv/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/test.stamp .venv-peers/stamp
	$(BIN)/python -m benchmarks $(TOPICS)

.venv-peers/stamp: benchmarks/peers-requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/%.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
