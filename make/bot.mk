BOT_WEIGHTS := workers/harmonies_bot/weights.npy
BOT_TRAIN := $(BIN)/python -m harmonies_bot.training
BOT_RELEASE := 3ede0fe
BOT_RELEASED := build/released

.PHONY: train-bot released-bot bench-bot

# Goes on from the weights of release 1.0.0. The shipped file is replaced only at the end.
train-bot: $(INSTALLED)
	mkdir -p build
	git show $(BOT_RELEASE):$(BOT_WEIGHTS) > build/bot-released.npy
	$(BOT_TRAIN) build/bot-rough.npy --start build/bot-released.npy \
		--games 130000 --rates 8e-4 4.793558474e-4
	$(BOT_TRAIN) build/bot-fine.npy --start build/bot-rough.npy --partner build/bot-released.npy \
		--games 110000 --rates 4.8e-4 1e-5 --seed 1
	$(BOT_TRAIN).average $(BOT_WEIGHTS) build/bot-rough.npy build/bot-fine.npy

# Release 1.0.0 in a virtual environment of its own, for the arena to seat as LEVEL@build/released.
released-bot: $(BOT_RELEASED)/installed

$(BOT_RELEASED)/installed:
	$(PYTHON) -m venv --clear $(BOT_RELEASED)
	git archive --prefix=source/ $(BOT_RELEASE) | tar -x -C $(BOT_RELEASED)
	$(BOT_RELEASED)/bin/pip install --quiet --constraint $(BOT_RELEASED)/source/constraints.txt $(BOT_RELEASED)/source
	$(BOT_RELEASED)/bin/harmonies warm-up
	@touch $@

bench-bot: $(INSTALLED) released-bot
	$(BIN)/python benchmarks/bot_strength.py $(ARGS)
	$(BIN)/python benchmarks/bot_calibration.py
	$(BIN)/python benchmarks/bot_review.py
	$(BIN)/python benchmarks/bot_memory.py
