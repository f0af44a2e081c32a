"""The far end of `Readers`: calls each function that it is sent, until its input ends."""

import gc
import os
import pickle
import struct
import sys
import traceback
from contextlib import suppress

from webmorph.events.errors import CallError, ErrorCode

LENGTH = struct.Struct("!Q")
BEGUN = b"."  # Sent when a message has come in, before its reply.
_MEMORY_BYTES = 2 << 30
_OBJECTS_BEFORE_COLLECTING = 100_000


def _outcome(message: bytes) -> object:
    try:
        function, arguments = pickle.loads(message)
        return function(*arguments)
    except CallError as error:
        return error
    except (MemoryError, RecursionError):
        return CallError(ErrorCode.RUNTIME_ERROR, "The page is too large or too tangled to read. Try another.")
    except Exception as error:
        fault = RuntimeError(f"{type(error).__name__}: {error}")
        fault.add_note(traceback.format_exc())
        return fault


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))


def main() -> None:
    import webmorph.projections.page.extract  # noqa: F401 - so that the first call does not wait for it

    _limit_memory()
    # A page is thousands of objects that all live until it has been read, so they are best collected afterwards.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    with suppress(BrokenPipeError):
        while len(header := requests.read(LENGTH.size)) == LENGTH.size:
            message = requests.read(*LENGTH.unpack(header))
            replies.write(BEGUN)
            replies.flush()
            reply = pickle.dumps(_outcome(message))
            replies.write(LENGTH.pack(len(reply)) + reply)
            replies.flush()
            if gc.get_count()[0] > _OBJECTS_BEFORE_COLLECTING // 4:
                gc.collect()
    os._exit(0)  # An ordinary exit would flush into the broken pipe again, and complain.


if __name__ == "__main__":
    main()
