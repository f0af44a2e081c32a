"""The command that prints a shell's completion script, made from the parser so that it cannot fall behind."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

import shtab

from webmorph.runtime.cli.parser import build_parser


def completion(options: Namespace) -> None:
    parser = build_parser()
    _mark_paths(parser)
    print(shtab.complete(parser, options.shell))  # Not `say`, which would escape its tabs.


def _mark_paths(parser: ArgumentParser) -> None:
    for action in parser._actions:
        kinds = str(action.metavar).split("|")
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                _mark_paths(command)
        elif "DIR" in kinds:
            vars(action)["complete"] = shtab.DIRECTORY
        elif {"FILE", "SUITE"} & set(kinds) or action.type is Path:
            vars(action)["complete"] = shtab.FILE
