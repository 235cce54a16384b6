"""Starting a command, and killing it with all that it has started, on POSIX and on Windows."""

import os
import re
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen

Started = tuple[Popen[bytes], Callable[[], None]]
"""A process with its three pipes, and the function that kills it and its descendants."""

if sys.platform == "win32":

    def start(words: list[str]) -> Started:
        # Windows itself would find `node.exe`, but not `npx.cmd`.
        program = shutil.which(words[0]) or words[0]
        signs = re.findall(r'["%&<>^|\r\n]', "".join(words[1:]))
        if signs and program.lower().endswith((".bat", ".cmd")):
            raise ValueError(f"it is a batch file, and cmd.exe would act on the {signs[0]!r}")
        child = Popen([program, *words[1:]], stdin=PIPE, stdout=PIPE, stderr=PIPE)
        return child, _put_in_job(child)

    def _put_in_job(child: Popen[bytes]) -> Callable[[], None]:
        """The processes that a job's member starts belong to the job too."""
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        set_quota, terminate = 0x100, 0x1
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        process = HANDLE(kernel.OpenProcess(set_quota | terminate, False, child.pid))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)

        def kill() -> None:
            # The child first, in case Windows refused it the job.
            child.kill()
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

        return kill

else:

    def start(words: list[str]) -> Started:
        child = Popen(words, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)

        def kill() -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)

        return child, kill


def describe_end(status: int) -> str:
    if status < 0 and (name := signal.strsignal(-status)):
        return f"was killed ({name})"
    # Windows gives a crash a code such as 0xC0000005, and lists those in hexadecimal.
    return f"exited with status {f'0x{status:X}' if status >= 1 << 31 else status}"
