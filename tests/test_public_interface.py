"""Every name, argument and flag that was ever released is still there.

After adding some, record them with `python tests/test_public_interface.py`.
"""

import dataclasses
import inspect
from pathlib import Path

import typer

import zerosum as zs
from zerosum.cli import app

RECORD = Path(__file__).with_name("fixtures") / "public-interface.txt"


def arguments(name, function):
    yield name
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for place, each in enumerate(each for each in parameters if each.name != "self"):
        yield f"{name}({each.name})"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{name}({each.name}) in place {place}"


def python_interface():
    for name in zs.__all__:
        thing = getattr(zs, name)
        yield from arguments(name, thing)
        if not inspect.isclass(thing):
            continue
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        for base in thing.__mro__:
            if base.__module__.startswith("zerosum"):
                for member in vars(base):
                    if not member.startswith("_") and member in dir(thing):
                        yield from arguments(f"{name}.{member}", getattr(thing, member))


def command_line(words, command):
    yield words
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{words} {flag}" for flag in flags if flag.startswith("-"))
    for name, verb in getattr(command, "commands", {}).items():
        yield from command_line(f"{words} {name}", verb)


def interface():
    return {*python_interface(), *command_line("zerosum", typer.main.get_command(app))}


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_released_is_gone():
    assert sorted(recorded() - interface()) == []


def test_everything_public_is_recorded():
    assert sorted(interface() - recorded()) == []


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted(recorded() | interface())) + "\n", encoding="utf-8")
