.PHONY: chaos failovers

# The fault run of docs/operations.md. For a smaller one: make chaos ARGS="--games 50 --faults 27"
# On a Redis Cluster: make chaos ARGS=--cluster
chaos: $(INSTALLED)
	$(BIN)/python -m tests.faults.chaos $(ARGS)

failovers: $(INSTALLED)
	$(BIN)/python -m tests.faults.failovers $(ARGS)
