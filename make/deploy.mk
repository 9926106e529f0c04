.PHONY: lint-dockerfile check-image

# The checks of the chart, the alert rules and compose.yaml are tests, in tests/deploy.
lint: lint-dockerfile

lint-dockerfile: $(INSTALLED)
	$(BIN)/hadolint --failure-threshold style Dockerfile

# Builds the image and plays in it. Needs root, buildah and debootstrap.
check-image: $(INSTALLED)
	$(BIN)/pytest -q -s tests/deploy/check_image.py $(ARGS)
