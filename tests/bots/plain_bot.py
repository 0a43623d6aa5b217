"""A bot as a pupil writes it, on socha 4.3.9 or 5.1.0 with none of the examples' mending."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "examples"))

from socha.api.networking.game_client import GameClient
from socha_client import Bot, run


class PlainBot(Bot):
    def calculate_move(self):
        # The order of socha's list differs from run to run.
        return self.chance.choice(sorted(self.state.possible_moves(), key=str))


run(GameClient, PlainBot)
