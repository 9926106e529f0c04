.PHONY: test-pythons

# `make run` and a game, on the oldest and the newest Python. For one other: ARGS="-k 3.13"
test-pythons: $(INSTALLED)
	$(BIN)/pytest -q -n 2 tests/cli/pythons.py \
		-k "$(firstword $(PYTHONS)) or $(lastword $(PYTHONS)) or refused" $(ARGS)
