BIN := .venv/bin
PYTHON := python$(shell cat .python-version)

.PHONY: demo test test-oldest wheels lint benchmark

demo: .venv/installed
	$(BIN)/inkseam demo -o site

test: .venv/installed
	$(BIN)/pytest --numprocesses auto --dist loadfile

# Every lower bound in pyproject.toml becomes a pin.
test-oldest:
	$(PYTHON) -m venv --clear .venv-oldest
	sed -nE 's/\[[a-z]+\]//; s/>=/==/gp' pyproject.toml | grep -oE '[a-z][a-z0-9-]*==[0-9.]+' > .venv-oldest/pins
	.venv-oldest/bin/python -m pip install --quiet --constraint .venv-oldest/pins --editable ".[dev]"
	.venv-oldest/bin/pytest --numprocesses auto --dist loadfile

wheels: .venv/installed
	.ci/wheels

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm install --no-audit --no-fund
	npm run lint

benchmark: .venv/installed
	$(BIN)/python -m benchmarks $(DATA)

.venv/installed: pyproject.toml .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
