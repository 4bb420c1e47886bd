PYTHON ?= python3
BIN := .venv/bin
EXEMPT = $(shell sed -n 's/^style //p' tools/exempt.txt)
TEMPLATES = $(filter-out $(EXEMPT),$(shell find templates -name '*.html'))

.PHONY: run run-speech test lint catalogue bench bench-speech guides faults

run: .venv/run.done
	$(BIN)/python manage.py serve $(ARGS)

run-speech: .venv/run.done .venv/speech.done
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/dev.done
	$(BIN)/python -m pytest -n 2 --dist loadgroup $(ARGS)

lint: export WAYSIDE_DATA_DIR = .venv/lint-data
lint: .venv/dev.done node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python -m tools.catalogue --check
	$(BIN)/python -m djlint $(TEMPLATES)
	$(BIN)/python -m djlint --profile jinja --extension jinja templates
	node_modules/.bin/eslint .
	node_modules/.bin/stylelint 'static/**/*.css'
	node --test tests/tools/floor.test.js

catalogue: .venv/dev.done
	$(BIN)/python -m tools.catalogue

bench: .venv/dev.done
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-speech: .venv/dev.done .venv/speech.done
	$(BIN)/python -m benchmarks.speech $(ARGS)

guides: .venv/dev.done
	$(BIN)/python -m benchmarks.guides $(ARGS)

faults: .venv/dev.done
	$(BIN)/python -m benchmarks.faults $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wayside needs Python 3.11 or newer. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.done: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/dev.done: requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@

.venv/speech.done: requirements-speech.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-speech.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
