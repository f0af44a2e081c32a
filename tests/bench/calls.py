"""Times a published tool's warm calls through a real MCP client.

python -m tests.bench.calls SITE TOOL key=value...
"""

import os
import statistics
import sys
import time

import trio
from mcp import Client, StdioServerParameters

from tests.support.command import EXECUTABLE

CALLS = 15
THINKING_SECONDS = 0.5  # An agent's pause between calls, in which the server readies its next page.


async def main(site, tool, *words):
    arguments = dict(word.split("=", 1) for word in words)
    server = StdioServerParameters(command=EXECUTABLE, args=["serve", site], env=dict(os.environ))
    seconds = []
    async with Client(server) as client:
        for _ in range(CALLS + 1):
            started = time.perf_counter()
            result = await client.call_tool(tool, arguments)
            seconds.append(time.perf_counter() - started)
            if result.is_error:
                sys.exit(result.content[0].text)
            await trio.sleep(THINKING_SECONDS)
    first, *warm = seconds
    print(f"first {first:.3f} s; then median {statistics.median(warm):.3f} s, slowest {max(warm):.3f} s, of {CALLS}")


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
