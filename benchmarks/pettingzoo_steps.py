"""Prints the steps a CPU second of whichever engine is on the path, in PettingZoo's usual loop."""

import random
from time import process_time

from harmonies_engine.env import env

table, steps, started = env(players=2), 0, process_time()
for seed in range(100):
    table.reset(seed=seed)
    for _ in table.agent_iter():
        seen, _, over, _, _ = table.last()
        table.step(None if over else random.choice(seen["action_mask"].nonzero()[0]))
        steps += not over
print(steps / (process_time() - started))
