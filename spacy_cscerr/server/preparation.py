"""The thorough mode's first use: a download, which takes minutes and which no thread could stop."""

import asyncio
import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor

from ..runtime.workers import follow_parent

POLL = 0.1  # seconds


class Preparation:
    """Fills the cache of verifiers in another process. Requests wait for it without a thread."""

    def __init__(self, verifier: str) -> None:
        self._verifier = verifier
        self._pool: ProcessPoolExecutor | None = None
        self._attempt: Future[None] | None = None

    async def finished(self) -> None:
        """It goes on if its caller leaves. After a failure, the next caller tries again."""
        if not self._attempt or (self._attempt.done() and self._attempt.exception()):
            self.stop()
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=follow_parent)
            self._attempt = self._pool.submit(_fill_cache, self._verifier)
        attempt = self._attempt
        while not attempt.done():  # a wrapped future would pass on its caller's cancellation
            await asyncio.sleep(POLL)
        if attempt is self._attempt:
            self.stop()  # converting took much memory
        attempt.result()

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.terminate_workers()


def _fill_cache(verifier: str) -> None:
    from ..verifiers.store import load_verifier

    load_verifier(verifier)
