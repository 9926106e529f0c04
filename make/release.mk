LAST_RELEASE := 3ede0fe
RELEASED := build/released

.PHONY: released test-upgrade

# Release 1.0.0 and its Python client, from git, in a virtual environment of their own.
released: $(RELEASED)/installed

$(RELEASED)/installed:
	$(PYTHON) -m venv --clear $(RELEASED)
	git archive --prefix=source/ $(LAST_RELEASE) | tar -x -C $(RELEASED)
	$(RELEASED)/bin/pip install --quiet --constraint $(RELEASED)/source/constraints.txt \
		$(RELEASED)/source $(RELEASED)/source/openapi/python
	$(RELEASED)/bin/harmonies warm-up
	@touch $@

test-upgrade: $(INSTALLED) released
	$(BIN)/pytest -q tests/contract/upgrade.py $(ARGS)
