#!/usr/bin/env python3
"""A bot for Hase und Igel on the contest's own client, socha 3.7.2. It plays random legal moves."""

from xml.etree import ElementTree

from socha._socha import Advance, Card, EatSalad, GameState, Move, TeamEnum
from socha.api.networking.utils import map_string_to_card, message_to_state
from socha.api.protocol.protocol import Room
from socha.api.protocol.protocol_packet import ProtocolPacket
from socha_client import Bot, Client, run


class RandomBot(Bot):
    """Put your own ideas into `calculate_move`."""

    def calculate_move(self) -> Move:
        return self.chance.choice(legal_moves(self.state))


def legal_moves(state: GameState) -> list[Move]:
    """socha lets a hare swap carrots twice in a row if it plays another card first. The rules do not."""
    moves = state.possible_moves()
    if not names_swap(state.clone_current_player().last_move):
        return moves
    # The card may also be named to buy it, which matters only if there is nothing else to do.
    return [move for move in moves if not names_swap(move)] or moves


def names_swap(move: Move | None) -> bool:
    return move is not None and isinstance(move.action, Advance) and Card.SwapCarrots in move.action.cards


class RaceClient(Client):
    """Takes each hare's last action from the memento.

    socha guesses it from the two mementos before. After a skipped turn, or in a game that starts from a
    position, the guess is wrong, and `possible_moves` then lists illegal moves.
    """

    kind = "hase-und-igel"
    mark = b"<hare"
    received = b""

    def _deserialize_object(self, byte_stream: bytes) -> ProtocolPacket:
        self.received = byte_stream
        return super()._deserialize_object(byte_stream)

    def _on_state(self, message: Room) -> None:
        state = message_to_state(message, second_last_move=Move(EatSalad()))  # replaced below
        for hare in (state.clone_current_player(), state.clone_other_player()):
            hare.last_move = last_action(self.received, "ONE" if hare.team == TeamEnum.One else "TWO")
            state.update_player(hare)
        self._game_handler.on_update(state)


def last_action(memento: bytes, team: str) -> Move | None:
    """The rules only ask whether a hare has just eaten, or has just played a card."""
    action = ElementTree.fromstring(memento).find(f".//hare[@team='{team}']/lastAction")
    if action is not None and action.get("class") == "eatsalad":
        return Move(EatSalad())
    if action is not None and action.get("class") == "card":
        return Move(Advance(1, [map_string_to_card(action.text or "")]))
    return None if action is None else Move(Advance(1, []))


if __name__ == "__main__":
    run(RaceClient, RandomBot)
