# ruff: noqa: F821
"""Prints a site's commands and Python names. It runs in `spider shell`.

`read_surface` defines COMMANDS and PYTHON_NAMES above it. It imports nothing of the project by
name, so it runs in any release.
"""

import argparse
import inspect
import json
import pkgutil
import re

from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand


def arguments(parser, skipped=()):
    found, required, positions = {}, [], 0
    for action in parser._actions:
        if action.dest in skipped:
            continue
        positions += not action.option_strings
        names = action.option_strings or [f"argument {positions}"]
        required += names[:1] if action.required else []
        if isinstance(action, argparse._SubParsersAction):
            choices = {name: arguments(inner) for name, inner in action.choices.items()}
        else:
            choices = dict.fromkeys(map(str, action.choices or ()), True)
        facts = {"default": str(action.default), "values": str(action.nargs), "choices": choices}
        found |= dict.fromkeys(names, facts)
    return found | {"required": sorted(required)}


def command(name):
    djangos_own = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    parser = load_command_class(get_commands()[name], name).create_parser("spider", name)
    return arguments(parser, djangos_own)


def signature(function):
    found, required = {}, []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        found[each.name] = {} if each.kind is each.KEYWORD_ONLY else {"place": place}
        if each.default is not each.empty:
            found[each.name]["default"] = re.sub(r"<.* at 0x\w+>", "an object", repr(each.default))
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            required.append(each.name)
    return {"parameters": found, "required": required}


def members(kind):
    names = {*dir(kind), *inspect.get_annotations(kind)}
    if inspect.isfunction(kind.__init__):
        names |= set(re.findall(r"self\.(\w+)(?=[:,]| =)", source_of(kind.__init__)))
    names -= {*dir(Exception), *dir(tuple)}
    return {
        name: signature(member) if inspect.isfunction(member := getattr(kind, name, None)) else {}
        for name in sorted(names)
        if not name.startswith("_")
    }


def source_of(function):
    """Empty for one that a dataclass wrote."""
    return "" if function.__code__.co_filename.startswith("<") else inspect.getsource(function)


def python_name(name):
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return None
    if inspect.isclass(value):
        bases = [base.__name__ for base in value.__mro__ if base.__module__ == "builtins"]
        made_by = signature(value.__init__) if inspect.isfunction(value.__init__) else {}
        return made_by | {"is a": dict.fromkeys(bases, True), "members": members(value)}
    result = inspect.signature(value).return_annotation
    is_ours = inspect.isclass(result) and result.__module__ not in ("builtins", "inspect")
    return signature(value) | {"returns": members(result) if is_ours else {}}


surface = {
    "commands": {name: command(name) for name in COMMANDS if name in get_commands()},
    "python": {name: python_name(name) for name in PYTHON_NAMES},
}
print(json.dumps(surface))
