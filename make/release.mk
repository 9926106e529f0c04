RELEASED := build/released
COMMIT_OF_1.0.0 := 3ede0fe
COMMIT_OF_1.1.0 := 2c6cf7d

.PHONY: released test-upgrade

# Each release and its Python client, from git, in a virtual environment of their own.
released: $(RELEASED)/1.0.0/installed $(RELEASED)/1.1.0/installed

$(RELEASED)/%/installed:
	$(PYTHON) -m venv --clear $(@D)
	git archive --prefix=source/ $(COMMIT_OF_$*) | tar -x -C $(@D)
	$(@D)/bin/pip install --quiet --constraint $(@D)/source/constraints.txt \
		$(@D)/source $(@D)/source/openapi/python
	$(@D)/bin/harmonies warm-up
	@touch $@

test-upgrade: $(INSTALLED) released
	$(BIN)/pytest -q tests/contract/upgrade.py $(ARGS)
