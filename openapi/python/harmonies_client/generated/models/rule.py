from typing import Literal, cast

Rule = Literal[
    "card_already_taken",
    "card_finished",
    "card_limit",
    "card_not_held",
    "card_not_in_row",
    "cell_has_cube",
    "discard_not_allowed",
    "game_over",
    "habitat_not_matched",
    "space_empty",
    "spirit_not_chosen",
    "spirit_not_offered",
    "stack_not_allowed",
    "token_not_in_hand",
    "tokens_already_taken",
    "tokens_not_placed",
    "tokens_not_taken",
    "turn_over",
    "unknown_cell",
    "unknown_space",
]


def check_rule(value: object) -> Rule:
    return cast(Rule, value)
