"""The two ways in which the engine says no."""

from typing import Literal

Rule = Literal[
    "game_over",
    "turn_over",
    "spirit_not_chosen",
    "spirit_not_offered",
    "tokens_already_taken",
    "unknown_space",
    "space_empty",
    "token_not_in_hand",
    "unknown_cell",
    "cell_has_cube",
    "stack_not_allowed",
    "card_already_taken",
    "card_not_in_row",
    "card_limit",
    "card_not_held",
    "card_finished",
    "habitat_not_matched",
    "tokens_not_taken",
    "tokens_not_placed",
    "discard_not_allowed",
]


class IllegalMove(ValueError):
    """A move that breaks `rule`."""

    def __init__(self, rule: Rule, detail: str) -> None:
        super().__init__(rule, detail)
        self.rule = rule
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Impossible(ValueError):
    """A deal, board or set of cards that no game can hold. `pointer` is a JSON Pointer to it."""

    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__(pointer, detail)
        self.pointer = pointer
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.pointer}: {self.detail}"
