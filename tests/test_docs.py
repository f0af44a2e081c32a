import re
from argparse import _SubParsersAction
from pathlib import Path
from typing import get_args

import pytest

from webmorph.events.errors import ErrorCode
from webmorph.events.model import GapKind
from webmorph.runtime.cli.parser import build_parser

ROOT = Path(__file__).parent.parent


def doc(name):
    return (ROOT / "docs" / name).read_text()


def commands_of(parser):
    return next((action.choices for action in parser._actions if isinstance(action, _SubParsersAction)), {})


def test_the_reference_has_every_command_and_flag_and_no_other():
    commands = commands_of(build_parser())
    parsers = [parser for command in commands.values() for parser in (command, *commands_of(command).values())]
    flags = {flag for command in parsers for flag in re.findall(r"--[a-z-]+", command.format_usage())}

    unlisted = {"--verbose", "--follow", "--help", "--version"}  # A command's usage has none of these in full.

    assert set(re.findall(r"`webmorph ([a-z]+)", doc("commands.md"))) == set(commands)
    assert set(re.findall(r"(?<!-)--[a-z][a-z-]+", doc("commands.md"))) == flags | unlisted


def test_every_error_code_and_kind_of_gap_is_explained():
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)` \|", doc("tools.md"))) == set(ErrorCode)
    assert set(re.findall(r"(?m)^\| `([a-z_]+)` \|", doc("discovery.md"))) == set(get_args(GapKind))


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())

    assert [target for target in targets if not (page.parent / target).exists()] == []
