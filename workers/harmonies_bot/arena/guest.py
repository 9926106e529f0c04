"""A script that plays a level of whichever installation runs it. It uses only what 1.0.0 has.

Each line of input is a level, a seed and a position. Each line of output is the moves, the levels
whose search failed, and the CPU time in seconds.
"""

import sys
from time import process_time

import msgspec

from harmonies_bot import Level, choose_turn, warm_up
from harmonies_engine import Position


def main() -> None:
    warm_up()
    for line in sys.stdin.buffer:
        level, seed, position = msgspec.json.decode(line, type=tuple[Level, int, Position])
        failed: list[str] = []
        started = process_time()
        moves = choose_turn(position, level, seed=seed, on_fallback=failed.append, time_limit=None)
        print(msgspec.json.encode((moves, failed, process_time() - started)).decode(), flush=True)


if __name__ == "__main__":
    main()
