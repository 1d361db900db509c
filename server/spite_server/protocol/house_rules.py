"""The house rules as the API describes them, made from the engine's description of each."""

from typing import Annotated, Any, TypeAlias

from pydantic import PlainValidator, WithJsonSchema
from typing_extensions import TypeAliasType

from spite_engine import Rules
from spite_engine.house_rules import HOUSE_RULES, HouseRule, RulesJson


def _schema_of(rule: HouseRule) -> dict[str, Any]:
    one: dict[str, Any] = {"enum": list(rule.choices)}
    if isinstance(rule.choices, range):
        one = {"type": "integer", "minimum": rule.choices[0], "maximum": rule.choices[-1]}
    elif isinstance(rule.default, bool):
        one = {"type": "boolean"}
    whole = {"type": "array", "items": one} if rule.is_list else one
    if rule.default is None:
        return whole | {"description": f"{rule.meaning}. By default, one for each seat, up to {rule.choices[-1]}."}
    return whole | {"default": rule.to_json(rule.default), "description": rule.meaning}


_ANY_OF_THEM = {
    "type": "object",
    "properties": {rule.name: _schema_of(rule) for rule in HOUSE_RULES},
    "additionalProperties": False,
}
_IN_FORCE = _ANY_OF_THEM | {"required": [rule.name for rule in HOUSE_RULES if rule.always_written]}

RulesInForce = TypeAliasType("RulesInForce", Annotated[RulesJson, WithJsonSchema(_IN_FORCE)])
AskedRules: TypeAlias = Annotated[Rules, PlainValidator(Rules.from_json), WithJsonSchema(_ANY_OF_THEM)]
