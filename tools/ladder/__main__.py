"""python -m tools.ladder [STUDY]...

The studies are duels, holding_back, campaign and contests. SEEDS and ROUNDS in the environment set how
much is played.
"""

from tools.ladder.duels import duels, holding_back
from tools.ladder.missions import campaign, contests
from tools.tables import run_studies

run_studies([duels, holding_back, campaign, contests])
