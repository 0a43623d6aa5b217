"""Real clubs for generated requests to work on."""

from games import quick_options

PEOPLE = ("anna", "ben", "cleo", "dora")
ROBOTS = ("robot-1", "robot-2", "robot-3", "robot-4")


def club_game(club, about, players):
    """The settings of the smallest game of this kind."""
    seats = [{"player": player} for player in players[: about["min_seats"]]]
    return {"kind": about["kind"], "club": club, "seats": seats, "seed": 7, "options": quick_options(about)}


class Clubs:
    """`busy` has a running game of each kind, and the results of bots. `call` sends a request and checks its answer."""

    def __init__(self, call, kinds):
        self.call = call
        self.busy = self.found(PEOPLE)
        for robot in ROBOTS:
            self.enrol(self.busy, robot, {"bot": "strong"})
        for about in kinds.values():
            self.start(about, PEOPLE)
            game = self.start(about, ROBOTS) if about["bots"] else None
            while game and not game["result"]:
                game |= call("GET", "/v1/games/{id}", game, None, {"after": game["version"]})
        self.busy["tournament"] = self.hold_tournament(self.busy)

    def hold_tournament(self, club):
        """Between people, so that it takes no processor."""
        settings = {"kind": "hase-und-igel", "players": list(PEOPLE[:2]), "games": 2}
        return self.call("POST", "/v1/clubs/{club}/tournaments", club, settings)["id"]

    def found(self, people=PEOPLE[:2]):
        """The players' tokens stand among the club's own."""
        club = self.call("POST", "/v1/clubs", None, {"name": "Friday Club"})
        club["tokens"] |= {player: self.enrol(club, player, {})["token"] for player in people}
        return club

    def enrol(self, club, player, settings):
        return self.call("PUT", "/v1/clubs/{club}/players/{player}", club, settings, player=player)

    def start(self, about, players):
        game = self.call("POST", "/v1/games", self.busy, club_game(self.busy["id"], about, players))
        return game | {"tokens": self.busy["tokens"]}
