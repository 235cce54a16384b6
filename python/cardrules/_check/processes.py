"""Starting a command, and killing it with all that it has started, on POSIX and on Windows.

They are killed too if this process dies without a chance to clean up.
"""

import os
import re
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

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
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose LimitFlags are its fifth 32-bit word. With
        # this flag the job ends when its handle is closed, as it is when this process dies.
        extended_limits, kill_on_job_close = 9, 0x2000
        limits = (ctypes.c_uint32 * (36 if ctypes.sizeof(HANDLE) == 8 else 28))()
        limits[4] = kill_on_job_close
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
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
    # A library cannot count on a signal handler, and SIGKILL has none. So this shell leads the
    # program's process group, and kills the group when its input closes, as it does if we die.
    _GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]

    def start(words: list[str]) -> Started:
        guard = None
        if os.path.exists(_GUARD[0]):
            guard = Popen(_GUARD, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        group = guard.pid if guard else 0
        try:
            child = Popen(words, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=group)
        except BaseException:
            if guard:
                guard.communicate()
            raise

        def kill() -> None:
            # The child may have left the group, to lead one of its own.
            for leader in {group or child.pid, child.pid}:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(leader, signal.SIGKILL)
            child.kill()
            if guard:
                guard.communicate()

        return child, kill


def describe_end(status: int) -> str:
    if status < 0 and (name := signal.strsignal(-status)):
        return f"was killed ({name})"
    # Windows gives a crash a code such as 0xC0000005, and lists those in hexadecimal.
    return f"exited with status {f'0x{status:X}' if status >= 1 << 31 else status}"
