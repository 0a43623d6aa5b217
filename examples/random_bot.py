#!/usr/bin/env python3
"""A `pipe:` bot for any kind of game. It picks evenly among the legal moves."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["message"] == "turn":
        print(random.randrange(len(message["legal_moves"])), flush=True)
