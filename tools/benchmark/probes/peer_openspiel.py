"""OpenSpiel's backgammon, played at random from Python."""

import random

import pyspiel

from tools.benchmark.probes.timing import per_second

GAMES = 300


def speed() -> float:
    game, luck = pyspiel.load_game("backgammon"), random.Random(0)

    def play() -> None:
        for _ in range(GAMES):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    actions, chances = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(luck.choices(actions, chances)[0])
                else:
                    state.apply_action(luck.choice(state.legal_actions()))

    return per_second(GAMES, play)
