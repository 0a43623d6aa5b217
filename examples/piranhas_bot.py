#!/usr/bin/env python3
"""A bot for Piranhas on the contest's own client, socha 4.3.9. It makes its heaviest swarm as heavy as it can."""

from socha._socha import Board, Move, RulesEngine, TeamEnum
from socha_client import Bot, Client, run


class GreedyBot(Bot):
    """Put your own ideas into `calculate_move`. socha's states do not know when the game is over."""

    def calculate_move(self) -> Move:
        team = RulesEngine.get_team_on_turn(self.state.turn)
        moves = self.state.possible_moves()
        self.chance.shuffle(moves)
        return max(moves, key=lambda move: score(self.state.perform_move(move).board, team))


def score(board: Board, team: TeamEnum) -> int:
    """The weight of the team's heaviest swarm."""
    swarms = [[board.get_field(place) for place in swarm] for swarm in RulesEngine.swarms_of_team(board, team)]
    return max((sum(fish.get_value() for fish in swarm if fish) for swarm in swarms), default=0)


class PiranhasClient(Client):
    kind = "piranhas"
    mark = b"<row"


if __name__ == "__main__":
    run(PiranhasClient, GreedyBot)
