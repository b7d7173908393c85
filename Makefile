BIN := .venv/bin

.PHONY: demo test lint benchmark

demo: .venv/installed
	$(BIN)/inkseam demo -o site

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm install --no-audit --no-fund
	npm run lint

benchmark: .venv/installed
	$(BIN)/python -m benchmarks $(DATA)

.venv/installed: pyproject.toml
	python3 -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
