"""A flag for each house rule."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from spite_engine import Malformed, Rules
from spite_engine.house_rules import HOUSE_RULES


def with_rule_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    for rule in reversed(HOUSE_RULES):
        flag = f"--{rule.name.replace('_', '-')}"
        if isinstance(rule.default, bool):
            option = click.option(flag, is_flag=True, help=f"{rule.meaning}.")
        elif rule.is_list:
            listed = "a number for each seat, such as 4,0" if rule.per_seat else ",".join(rule.choices)
            option = click.option(flag, default="", metavar="LIST", help=f"{rule.meaning}: {listed}.")
        elif rule.default is None:
            option = click.option(
                flag, type=int, show_default="one a seat, up to 4", help=f"{rule.meaning}: {rule.wanted}."
            )
        else:
            option = click.option(flag, default=rule.default, help=f"{rule.meaning}: {rule.wanted}.")
        command = option(command)
    return command


def rules_from_flags(flags: Mapping[str, Any]) -> Rules:
    lists = {
        rule.name: [
            int(word) if rule.per_seat and word.isdecimal() else word
            for word in flags[rule.name].replace(",", " ").split()
        ]
        for rule in HOUSE_RULES
        if rule.is_list
    }
    try:
        return Rules.from_json({**flags, **lists})
    except Malformed as error:
        raise click.UsageError(str(error)) from None
