from harmonies_engine import Deal


def reshuffled(game, viewer, rng):
    """Another deal that agrees with the game's in all that the viewer has seen."""

    def mixed(items, seen):
        hidden = [item for place, item in enumerate(items) if not seen(place, item)]
        rng.shuffle(hidden)
        return tuple(
            item if seen(place, item) else hidden.pop() for place, item in enumerate(items)
        )

    position, deal = game.position, game.deal
    chosen = {card.id for player in position.players for card in player.cards}
    return Deal(
        mixed(deal.bag, lambda place, _: place < len(deal.bag) - sum(position.bag)),
        mixed(deal.animals, lambda place, _: place < len(deal.animals) - position.deck),
        mixed(deal.spirits, lambda place, card: place // 2 == viewer or card in chosen),
    )
