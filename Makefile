PYTHON ?= python3
BIN := .venv/bin
DIST ?= dist

.PHONY: demo test lint proofs gallery benchmark wheel

demo: .venv/installed
	$(BIN)/certify dim examples/iris_trees.csv natarajan graph -o .venv/iris.cert
	$(BIN)/certify check .venv/iris.cert --class examples/iris_trees.csv

test: .venv/installed-test
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "not slow"

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

proofs: .venv/installed
	$(BIN)/certify prove proofs/claims.toml
	$(BIN)/certify check proofs

gallery: .venv/installed
	$(BIN)/python docs/gallery.py

benchmark: .venv/installed
	$(BIN)/python benchmarks/run.py $(if $(SHARED),--shared $(SHARED)) $(PARTS)

wheel: .venv/installed-wheel
	PATH="$(CURDIR)/$(BIN):$$PATH" bash .ci/wheel "$(DIST)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml $(wildcard setup.py certify/provers/search/loops/*.[ch] certify/readers/*.c) | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	$(BIN)/python -m compileall -q certify
	touch $@

.venv/installed-test: .venv/installed
	$(BIN)/python -m pip install -q -e ".[test]"
	touch $@

.venv/installed-lint: .venv/installed-test
	$(BIN)/python -m pip install -q -e ".[lint]"
	touch $@

.venv/installed-wheel: .venv/installed
	$(BIN)/python -m pip install -q -e ".[wheel]"
	touch $@
