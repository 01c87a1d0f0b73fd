#!/usr/bin/env python3
"""Plays any game at random. Try it: boardhall contest connect_four starter.py bot:1"""

import json
import random
import sys

for line in sys.stdin:
    turn = json.loads(line)  # game, options, seat, position, board, legal_moves, moves, remaining_ms
    move = random.choice(turn["legal_moves"])
    print(move, flush=True)  # Anything else that you print must go to sys.stderr.
