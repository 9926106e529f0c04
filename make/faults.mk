.PHONY: chaos

# The fault run of docs/operations.md. For a smaller one: make chaos ARGS="--games 50 --faults 17"
chaos: $(INSTALLED)
	$(BIN)/python -m tests.faults.chaos $(ARGS)
