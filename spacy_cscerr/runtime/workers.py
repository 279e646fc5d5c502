"""Worker processes that don't outlive the one that started them."""

import multiprocessing
import os
import signal
import threading


def end_with_parent(_worker: int = 0) -> None:
    """However the parent ends; a worker would otherwise wait for it for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def follow_parent() -> None:
    """For a pool whose parent answers Ctrl-C, so that no worker prints a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
