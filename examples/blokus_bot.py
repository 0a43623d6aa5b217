#!/usr/bin/env python3
"""A bot for Blokus on the contest's own client, socha 5.1.0. It places one of its largest pieces at random."""

import re

from socha._socha import GameRuleLogic, GameState, Move, Piece
from socha.api.protocol.protocol_packet import ProtocolPacket
from socha_client import Bot, Client, run


class GreedyBot(Bot):
    """Put your own ideas into `calculate_move`."""

    def calculate_move(self) -> Move:
        # The server asks only a colour that can place a piece.
        pieces = placements(self.state)
        self.chance.shuffle(pieces)
        return Move.set_move(max(pieces, key=lambda piece: piece.kind.size()))


def placements(state: GameState) -> list[Piece]:
    """All legal ones. `state.possible_moves()` lacks half of the openings, and small pieces before turn 20."""
    return GameRuleLogic.get_all_possible_moves(state)


class BlokusClient(Client):
    kind = "blokus"
    mark = b"startPiece"

    def _deserialize_object(self, byte_stream: bytes) -> ProtocolPacket:
        """socha expects another name in `lastMoveMono`, and would crash once a colour has placed all its pieces."""
        renamed = rb"<entry><sc.plugin2027.Color>\1</sc.plugin2027.Color>"
        return super()._deserialize_object(re.sub(rb"<entry>\s*<color>(\w+)</color>", renamed, byte_stream))


if __name__ == "__main__":
    run(BlokusClient, GreedyBot)
