.PHONY: bench

# About half an hour, on a machine with two idle cores. ARGS names single benchmarks.
bench: $(INSTALLED) released benchmarks/peer/node_modules
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

benchmarks/peer/node_modules: benchmarks/peer/package-lock.json
	cd benchmarks/peer && $(WITH_NODE) npm ci --silent --ignore-scripts
	@touch $@
