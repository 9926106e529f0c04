TS_CLIENT := openapi/typescript
TS_MODULES := $(TS_CLIENT)/node_modules/.package-lock.json
DIFF_MODULES := openapi/compatibility/node_modules/.package-lock.json
PROVIDER_MODULES := tests/support/provider/node_modules/.package-lock.json
FUZZ_SECONDS ?= 600

.PHONY: clients check-clients check-compatibility compile-clients fuzz

lint: check-clients check-compatibility
test test-long: $(TS_MODULES) $(DIFF_MODULES)
test test-long fuzz compile-clients test-browsers: $(PROVIDER_MODULES)

clients: $(INSTALLED) $(TS_MODULES)
	$(WITH_NODE) $(BIN)/python openapi/generate.py

check-clients: $(INSTALLED) $(TS_MODULES)
	$(WITH_NODE) $(BIN)/python openapi/generate.py --check
	cd openapi/python && $(CURDIR)/$(BIN)/mypy
	cd $(TS_CLIENT) && $(WITH_NODE) npx prettier --check src

check-compatibility: $(INSTALLED) $(DIFF_MODULES)
	cd openapi && $(WITH_NODE) node compatibility/breaking.js compatibility/released.json openapi.json

# Fetches Go and Kotlin from conda-forge, unless they are on PATH. Kotlin needs a JDK.
# Without Swift on PATH it takes Debian 13's, which needs root and debootstrap.
compile-clients: $(INSTALLED)
	$(BIN)/pytest -q tests/contract/compile_clients.py $(ARGS)

fuzz: $(INSTALLED)
	$(BIN)/python -m tests.contract.fuzzing.run --max-time $(FUZZ_SECONDS) $(ARGS)

$(TS_MODULES) $(DIFF_MODULES) $(PROVIDER_MODULES): %/node_modules/.package-lock.json: %/package-lock.json | $(INSTALLED)
	cd $* && $(WITH_NODE) npm ci --no-audit --no-fund
