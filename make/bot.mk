BOT_WEIGHTS := workers/harmonies_bot/weights.npy
BOT_TRAIN := $(BIN)/python -m harmonies_bot.training

.PHONY: train-bot bench-bot

# Long steps first, then ever shorter ones. The shipped file is replaced only at the end.
train-bot: $(INSTALLED)
	$(BOT_TRAIN) build/bot-rough.npy --games 30000 --rates 2e-3 1.5e-3
	$(BOT_TRAIN) build/bot-fine.npy --start build/bot-rough.npy --games 140000 --rates 1.2e-3 3e-5 --seed 1
	cp build/bot-fine.npy $(BOT_WEIGHTS)

bench-bot: $(INSTALLED)
	$(BIN)/python benchmarks/bot_strength.py $(ARGS)
	$(BIN)/python benchmarks/bot_memory.py
