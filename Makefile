PYTHON ?= python3
BIN := .venv/bin
DEMO := --data .demo
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/conda/bin:$(PATH):/usr/sbin

.PHONY: demo test faults check protos

demo: .venv/installed
	$(BIN)/lectern index examples/databases --course databases $(DEMO)
	$(BIN)/lectern topics databases $(DEMO)
	$(BIN)/lectern search databases "how are two tables linked?" --limit 3 $(DEMO)
	@echo; echo "See it in a browser: $(BIN)/lectern serve $(DEMO)    then open http://127.0.0.1:8000"
	@echo "Index your own:      $(BIN)/lectern index FOLDER --course NAME"

test: check .tools/installed
	$(BIN)/pytest

faults: .tools/installed
	FAULTS=100 $(BIN)/pytest tests/test_faults.py

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against tests/stored/protos.binpb

protos: .venv/installed-dev
	scripts/generate_protos.sh $(BIN)/python core

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.tools/installed: scripts/install_test_programs.py | .venv/installed-dev
	$(BIN)/python $<
	touch $@
