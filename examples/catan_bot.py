#!/usr/bin/env python3
"""A `pipe:` bot for Catan. It builds where the dice pay most, and otherwise follows a list of priorities."""

import json
import sys
from typing import Any

Json = dict[str, Any]

# Of the moves that are legal, it makes one of the type that comes first here. Other types come last.
PRIORITIES = [
    "build_city", "build_settlement", "play_knight", "play_road_building", "play_year_of_plenty", "play_monopoly",
    "roll", "buy_development_card", "build_road", "trade_with_bank", "decline_trade", "end_turn",
]  # fmt: skip


class Bot:
    def __init__(self, start: Json) -> None:
        self.seat = start["seat"]
        self.hexes = {tile["id"]: tile for tile in start["board"]["hexes"]}
        self.corners = {corner["id"]: corner for corner in start["board"]["intersections"]}

    def worth(self, corner: int) -> int:
        """In how many of 36 rolls a settlement there gets a card."""
        tiles = [self.hexes[tile] for tile in self.corners[corner]["hexes"]]
        return sum(6 - abs(7 - tile["number"]) for tile in tiles if tile["number"])

    def neighbours(self, corner: int) -> set[int]:
        """The corner itself, and those one road away."""
        return {end for path in self.corners[corner]["paths"] for end in path}

    def merit(self, move: Json, state: Json) -> float:
        """Compares moves of one type. Below 0, it would rather end its turn."""
        owners = {house["intersection"]: house["seat"] for house in state["island"]["buildings"]}
        hand = next(player["resources"] for player in state["players"] if player["seat"] == self.seat)
        match move["type"]:
            case "build_settlement" | "build_city":
                return self.worth(move["intersection"])
            case "build_road":
                near = [(site, site in move["path"]) for end in move["path"] for site in self.neighbours(end)]
                free = [(site, reached) for site, reached in near if not self.neighbours(site) & owners.keys()]
                return max((self.worth(site) * (2 if reached else 1) for site, reached in free), default=-1)
            case "move_robber":
                victims = [owners[corner] for corner in self.hexes[move["hex"]]["intersections"] if corner in owners]
                return 0 if self.seat in victims else 1 + len(victims)
            case "trade_with_bank":
                return -1 if hand.get(move["get"]) else int(hand[move["give"]])
        return 0

    def choose(self, turn: Json) -> Json:
        def rank(move: Json) -> tuple[bool, int, float]:
            merit = self.merit(move, turn["state"])
            place = PRIORITIES.index(move["type"]) if move["type"] in PRIORITIES else len(PRIORITIES)
            return merit >= 0, -place, merit

        moves: list[Json] = turn["legal_moves"]
        return max(moves, key=rank)


for line in sys.stdin:
    message = json.loads(line)
    if message["message"] == "start":
        bot = Bot(message)
    elif message["message"] == "turn":
        print(json.dumps(bot.choose(message)), flush=True)
