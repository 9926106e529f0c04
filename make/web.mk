WEB := service/web
WEB_MODULES := $(WEB)/node_modules/.package-lock.json

.PHONY: web check-web find-chromium test-browsers

# Rebuilds service/harmonies_service/web, which is committed so that running needs no Node.
web: $(WEB_MODULES) $(TS_MODULES)
	cd $(WEB) && $(WITH_NODE) npm run --silent format && $(WITH_NODE) npm run --silent build

check-web: $(WEB_MODULES) $(TS_MODULES)
	cd $(WEB) && $(WITH_NODE) npm run --silent check

# The page in Firefox and in WebKit. As root on Debian, it installs both.
test-browsers: $(INSTALLED)
	$(BIN)/pytest -q tests/web/other_browsers.py $(ARGS)

lint: check-web
# The tests take axe from the modules.
test test-long: find-chromium $(WEB_MODULES)

$(WEB_MODULES): $(WEB)/package-lock.json | $(INSTALLED)
	cd $(WEB) && $(WITH_NODE) npm ci --no-audit --no-fund --ignore-scripts

find-chromium: $(INSTALLED)
	@$(BIN)/python -m tests.web.chromium
