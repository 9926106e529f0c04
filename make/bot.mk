BOT_WEIGHTS := workers/harmonies_bot/weights.npy
BOT_TRAIN := $(BIN)/python -m harmonies_bot.training

.PHONY: train-bot bench-bot

# Goes on from the weights of release 1.0.0. The shipped file is replaced only at the end.
train-bot: $(INSTALLED)
	mkdir -p build
	git show 3ede0fe:$(BOT_WEIGHTS) > build/bot-released.npy
	$(BOT_TRAIN) build/bot-rough.npy --start build/bot-released.npy \
		--games 130000 --rates 8e-4 5e-4
	$(BOT_TRAIN) build/bot-fine.npy --start build/bot-rough.npy --partner build/bot-released.npy \
		--games 130000 --rates 5e-4 1e-5 --seed 1
	$(BOT_TRAIN).average $(BOT_WEIGHTS) build/bot-rough.npy build/bot-fine.npy

bench-bot: $(INSTALLED) released
	$(BIN)/python benchmarks/bot_strength.py $(ARGS)
	$(BIN)/python benchmarks/bot_ladder.py
	$(BIN)/python benchmarks/bot_calibration.py
	$(BIN)/python benchmarks/bot_review.py
	$(BIN)/python benchmarks/bot_memory.py
