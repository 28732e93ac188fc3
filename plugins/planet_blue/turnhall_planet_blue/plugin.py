"""The entry point through which Turnhall finds Planet Blue."""

from turnhall_planet_blue._ruleset import PlanetBlue
from turnhall_ruleset import hookimpl

__all__ = ["PlanetBlue", "turnhall_rulesets"]


@hookimpl
def turnhall_rulesets() -> list[PlanetBlue]:
    return [PlanetBlue()]
