"""The house rules that the server plays, as the API describes them, made from the engine's description of each."""

from typing import Annotated, Any, TypeAlias

from pydantic import PlainValidator, WithJsonSchema
from typing_extensions import TypeAliasType

from spite_engine import Malformed, Rules
from spite_engine.house_rules import HOUSE_RULES, HouseRule, RulesJson

# The engine also plays these, and larger pay-off piles. A sitting and the page do not.
_ENGINE_ONLY = ("seats", "partners", "packs", "forced")
SERVED_RULES = tuple(
    rule._replace(choices=range(rule.choices[0], 27)) if rule.name == "payoff" else rule
    for rule in HOUSE_RULES
    if rule.name not in _ENGINE_ONLY
)


def read_rules(data: object) -> Rules:
    """Raises `Malformed` for what this server cannot play."""
    given = data if isinstance(data, dict) else {}
    for rule in SERVED_RULES:
        rule.read(given.get(rule.name, rule.default))
    for name in _ENGINE_ONLY:
        if name in given:
            raise Malformed(f"this server does not play the house rule {name!r}")
    return Rules.from_json(data)


def _schema_of(rule: HouseRule) -> dict[str, Any]:
    one: dict[str, Any] = {"enum": list(rule.choices)}
    if isinstance(rule.choices, range):
        one = {"type": "integer", "minimum": rule.choices[0], "maximum": rule.choices[-1]}
    elif isinstance(rule.default, bool):
        one = {"type": "boolean"}
    whole = {"type": "array", "items": one} if rule.is_list else one
    return whole | {"default": rule.to_json(rule.default), "description": rule.meaning}


_ANY_OF_THEM = {
    "type": "object",
    "properties": {rule.name: _schema_of(rule) for rule in SERVED_RULES},
    "additionalProperties": False,
}
_IN_FORCE = _ANY_OF_THEM | {"required": [rule.name for rule in SERVED_RULES if rule.always_written]}

RulesInForce = TypeAliasType("RulesInForce", Annotated[RulesJson, WithJsonSchema(_IN_FORCE)])
AskedRules: TypeAlias = Annotated[Rules, PlainValidator(read_rules), WithJsonSchema(_ANY_OF_THEM)]


def rule_forms() -> list[dict[str, Any]]:
    """What the page builds its form from."""
    return [
        {"name": rule.name, "default": rule.to_json(rule.default), "choices": list(rule.choices)}
        for rule in SERVED_RULES
    ]
