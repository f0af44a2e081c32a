"""The promises of docs/compatibility.md about the command line."""

import os
import pty
import signal
import subprocess
import sys
from argparse import _SubParsersAction
from contextlib import suppress
from pathlib import Path

import pytest

import webmorph as package
from webmorph.runtime.cli.live import live_progress
from webmorph.runtime.cli.parser import build_parser, parse

RELEASED = Path(__file__).with_name("surface.txt")


def words_of(parser, command="webmorph"):
    """Each command, each of its flags, and each choice of a flag or argument."""
    yield command
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for name, inner in action.choices.items():
                yield from words_of(inner, f"{command} {name}")
            continue
        flags = [f"{command} {flag}" for flag in action.option_strings if flag not in ("-h", "--help")]
        yield from flags
        yield from (f"{head} {choice}" for head in flags or [command] for choice in action.choices or ())


def surface():
    return {*words_of(build_parser()), *(f"import webmorph.{name}" for name in package.__all__)}


def test_nothing_that_was_released_has_gone():
    assert set(RELEASED.read_text().splitlines()) - surface() == set()


def test_what_is_new_is_added_to_the_list():
    assert surface() - set(RELEASED.read_text().splitlines()) == set(), f"Add these lines to {RELEASED}"


def test_every_command_takes_a_wrong_flag_as_exit_code_2(inside):
    commands = [words.split()[1:] for words in words_of(build_parser()) if " -" not in words]

    for command in commands:
        with pytest.raises(SystemExit) as stop:
            inside(*command, "--no-such-flag")
        assert stop.value.code == 2, command


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("run", "either a URL"),
        ("run shop.example --allow-p", "unrecognized arguments: --allow-p"),
        ("run shop.example --detach --har visit.har", "Leave out --detach"),
        ("run shop.example --detach --openapi api.json", "give --openapi a URL"),
        ("tools shop.example a b", "name one tool"),
        ("publish shop.example --input {}", "one candidate"),
        ("edit shop.example get_book", "--name, --description or both"),
        ("serve", "--all"),
        ("serve a.example --all", "--all"),
        ("serve a.example --port 80", "--transport"),
        ("serve a.example --transport http --port 70000", "65535"),
        ("sessions remove", "`remove NAME`"),
        ("graph shop.example --json --mermaid", "either --json or --mermaid"),
        ("diff shop.example 1", "two runs"),
        ("diff shop.example a b", "two runs"),
        ("export shop.example --to here", "--to is for --format webmcp"),
    ],
)
def test_a_wrong_command_line_exits_with_2_and_that_commands_usage(capsys, typed, said):
    with pytest.raises(SystemExit, match="2"):
        parse(typed.split())

    complaint = capsys.readouterr().err
    assert complaint.startswith(f"usage: webmorph {typed.split()[0]} ")
    assert said in complaint.splitlines()[-1]


def test_sigterm_ends_even_a_command_without_an_event_loop_with_130(webmorph):
    with webmorph.start("demo", "--serve") as shop:
        shop.stdout.readline()
        shop.send_signal(signal.SIGTERM)

        assert (shop.wait(60), shop.stderr.read()) == (130, "")


@pytest.mark.parametrize(("no_color", "is_drawn"), [("", True), ("1", False)])
def test_no_color_keeps_the_terminal_still(monkeypatch, no_color, is_drawn):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    screen, line = pty.openpty()

    with os.fdopen(line, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        with live_progress():
            pass

    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):  # Linux's way to say that there is no more.
        shown = output.read(4096)
    assert (b"\x1b[" in shown) == is_drawn


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("reval", "revalidate"),
        ("workflow run --allow", "--allow-actions"),
        ("run x --har vi", "visit.har"),
        ("bench vi", "visit.har"),
    ],
)
def test_bash_completes(inside, tmp_path, typed, offered):
    (tmp_path / "visit.har").touch()
    press_tab = f"""
        COMP_WORDS=(webmorph {typed}) COMP_CWORD={len(typed.split())}
        [[ $(complete -p webmorph) =~ -F\\ ([a-z_]+) ]] && ${{BASH_REMATCH[1]}}
        echo "${{COMPREPLY[@]}}"
    """

    script = inside.succeeds("completion", "bash") + press_tab
    done = subprocess.run(["bash"], input=script, cwd=tmp_path, capture_output=True, text=True)

    assert done.stdout.split() == [offered], done.stderr


@pytest.mark.parametrize(("shell", "flag"), [("zsh", "--allow-private["), ("fish", "-l allow-private")])
def test_the_other_shells_get_the_flags_in_their_own_syntax(inside, shell, flag):
    assert flag in inside.succeeds("completion", shell)
