"""Gets a move from a bot, or from a lesser one if it fails."""

import structlog

from turnhall_ruleset import Dice
from turnhall_service import metrics
from turnhall_service.bots.pool import BotFailed, BotPool, Question
from turnhall_service.bots.roster import bots_for
from turnhall_service.core.creation import random_text
from turnhall_service.core.match import Match

_FALLBACK = "search-easy"

logger = structlog.get_logger()


async def choose(pool: BotPool, match: Match, seat: int, bot: str) -> str:
    """Return the notation of a legal move; or raise `PoolFull`."""
    setup, game = match.setup, match.position
    offered = bots_for(game.ruleset)
    for name in [bot] if bot in ("random", _FALLBACK) else [bot, _FALLBACK]:
        if name not in offered:
            continue
        question = Question(
            ruleset=setup.ruleset,
            version=setup.version,
            seats=setup.seats,
            options=setup.options,
            seed=setup.seed,
            moves=tuple((move.seat, move.notation) for move in match.moves),
            seat=seat,
            bot=name,
        )
        try:
            with metrics.BOT_SECONDS.time():
                return await pool.think(question)
        except BotFailed as failure:
            metrics.BOT_FAILURES.inc()
            logger.error("bot failed", match=match.id, bot=name, cause=str(failure))
    return offered["random"].choose(game, seat, Dice(random_text()))
