LEARNING := build/learning

.PHONY: test-learning

test-learning: $(INSTALLED) $(LEARNING)/installed
	$(BIN)/pytest -q -s tests/docs/learning.py $(ARGS)

# What the research guide installs. PyTorch is large, so it stays out of .venv.
$(LEARNING)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --constraint constraints.txt \
		--editable '.[env]' --editable openapi/python sb3-contrib
	@touch $@
