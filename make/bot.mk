BOT_WEIGHTS := workers/harmonies_bot/weights.npy
BOT_TRAIN := $(BIN)/python -m harmonies_bot.training

.PHONY: train-bot bench-bot

# Goes on from the weights of release 1.1.0. The shipped file is replaced only at the end.
train-bot: $(INSTALLED)
	rm -rf build/bot && mkdir -p build/bot
	git show 2c6cf7d:$(BOT_WEIGHTS) > build/bot/released.npy
	$(BOT_TRAIN) build/bot/first.npy --start build/bot/released.npy \
		--games 90000 --rates 2e-4 2e-4 --seed 2 --snapshots
	$(BOT_TRAIN) build/bot/second.npy --start build/bot/first.npy --partner build/bot/released.npy \
		--games 250000 --rates 3e-4 3e-4 --seed 3 --snapshots
	$(BOT_TRAIN).average $(BOT_WEIGHTS) build/bot/first-*.npy build/bot/second-*.npy

bench-bot: $(INSTALLED) released
	$(BIN)/python benchmarks/bot_strength.py $(ARGS)
	$(BIN)/python benchmarks/bot_ladder.py
	$(BIN)/python benchmarks/bot_calibration.py
	$(BIN)/python benchmarks/bot_review.py
	$(BIN)/python benchmarks/bot_memory.py
