"""python -m tools.ladder duels holding_back. SEEDS and ROUNDS in the environment set how much is played."""

from tools.ladder.duels import duels, holding_back
from tools.tables import run_studies

run_studies([duels, holding_back])
