"""A plugin file that offers Hearts, Werewolf and Caravan without installing their package.

Give its path to `--plugin`, or import the games from here.
"""

import sys
from pathlib import Path

PLUGIN = Path(__file__)
EXAMPLE = PLUGIN.parents[2] / "examples" / "tabletop"

if str(EXAMPLE) not in sys.path:
    sys.path.append(str(EXAMPLE))

from turnhall_tabletop import Caravan, Hearts, Werewolf, turnhall_rulesets  # noqa: E402

__all__ = ["EXAMPLE", "PLUGIN", "Caravan", "Hearts", "Werewolf", "turnhall_rulesets"]
