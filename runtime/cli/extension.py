"""The command that writes the Chrome extension."""

from argparse import Namespace

from webmorph.runtime.cli.terminal import say, say_json
from webmorph.runtime.extension import write_extension


def extension(options: Namespace) -> None:
    folder = options.folder.expanduser().absolute()
    written = write_extension(folder)
    if options.json:
        say_json({"folder": str(folder), "files": [str(path) for path in written]})
        return
    say(f"Wrote the extension to {folder}")
    say('In chrome://extensions, turn on "Developer mode", press "Load unpacked" and choose that folder.')
    say("Then click its button on any page. `webmorph demo --serve` starts one to try it on.")
