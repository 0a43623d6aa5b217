"""What the example bots share. It works with socha 3.7.2, 4.3.9 and 5.1.0; keep it beside your bot."""

import argparse
import random
import select
import socket
import sys

from socha._socha import GameState
from socha.api.networking.game_client import GameClient, IClientHandler
from socha.api.protocol.protocol import Result
from socha.api.protocol.protocol_packet import ProtocolPacket


class Bot(IClientHandler):
    """Keeps the newest state, and prints how the game goes. A subclass adds `calculate_move`."""

    state: GameState

    def __init__(self, seed: int | None) -> None:
        self.chance = random.Random(seed)

    def on_update(self, state: GameState) -> None:
        self.state = state

    def on_game_joined(self, room_id: str) -> None:
        print(f"joined {room_id}", flush=True)

    def on_game_over(self, roomMessage: Result) -> None:
        print(roomMessage.winner.reason, flush=True)

    def on_error(self, logMessage: str) -> None:
        # socha has logged the reason, and would exit with 0.
        sys.exit(1)


class Client(GameClient):
    """Says why it stops, where socha would wait for ever or crash."""

    kind: str
    """The game that this version of socha plays."""
    mark: bytes
    """What only that game's mementos have."""

    def _receive(self) -> ProtocolPacket | None:
        packet: ProtocolPacket | None = super()._receive()  # type: ignore[no-untyped-call]
        if not packet and has_hung_up(self.network_interface.socket):
            sys.exit("the server has closed the connection")
        return packet

    def _deserialize_object(self, byte_stream: bytes) -> ProtocolPacket:
        if b'class="memento"' in byte_stream and self.mark not in byte_stream:
            sys.exit(f"this is another game; start the server with --contest-game {self.kind}")
        return super()._deserialize_object(byte_stream)


def has_hung_up(connection: socket.socket | None) -> bool:
    if connection is None:
        return True
    try:
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(1, socket.MSG_PEEK)
    except (OSError, ValueError):
        return True


def run(client_class: type[Client], bot_class: type[Bot]) -> None:
    """Plays one game. socha's `Starter` does the same, but first asks the internet for newer versions."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=13050)
    parser.add_argument("--reservation", help="a reservation code, or a seat's token")
    parser.add_argument("--seed", type=int, help="makes the choices repeatable")
    arguments = parser.parse_args()
    try:
        client = client_class(
            host=arguments.host,
            port=arguments.port,
            handler=bot_class(arguments.seed),
            reservation=arguments.reservation,
            room_id="",
            password="",
            auto_reconnect=False,
            survive=False,
            headless=False,
        )
    except OSError as error:
        sys.exit(f"cannot connect to {arguments.host}:{arguments.port} ({error}); start the server with --port")
    client.join()
    client.start()  # type: ignore[no-untyped-call]
