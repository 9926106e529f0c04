TS_CLIENT := openapi/typescript
TS_MODULES := $(TS_CLIENT)/node_modules/.package-lock.json

$(TS_MODULES): $(TS_CLIENT)/package-lock.json | $(INSTALLED)
	cd $(TS_CLIENT) && $(WITH_NODE) npm ci --no-audit --no-fund
