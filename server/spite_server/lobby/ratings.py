"""Ratings, for games between strangers under the default rules."""

from typing import Any

from openskill.models import PlackettLuce

from ..store.standings import Skill

PROVISIONAL_GAMES = 5

_MODEL = PlackettLuce()
_NEW = Skill(mu=_MODEL.mu, sigma=_MODEL.sigma, games=0)
_START = 1500
_POINTS_PER_MU = 20


def after_game(skills: list[Skill | None], winner: int | None) -> list[Skill]:
    before = [skill or _NEW for skill in skills]
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in before]
    ranks = [float(winner not in (seat, None)) for seat in range(len(teams))]
    return [
        Skill(mu=rating.mu, sigma=rating.sigma, games=skill.games + 1)
        for skill, (rating,) in zip(before, _MODEL.rate(teams, ranks=ranks), strict=True)
    ]


def rating_of(skill: Skill | None) -> int:
    """The model's mean, on the scale that players know from chess."""
    return _START + round(((skill or _NEW).mu - _NEW.mu) * _POINTS_PER_MU)


def is_provisional(skill: Skill) -> bool:
    return skill.games < PROVISIONAL_GAMES


def rating_view(skill: Skill | None) -> dict[str, Any] | None:
    return {"value": rating_of(skill), "games": skill.games, "provisional": is_provisional(skill)} if skill else None
