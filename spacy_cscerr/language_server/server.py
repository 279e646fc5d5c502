"""The conversation with an editor. Checks run in one other thread, so typing never waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ..about import __version__
from ..errors import CscerrError
from ..messages import translated
from ..project.baseline import DEFAULT_NAME, Entry
from ..project.excerpts import Excerpt
from ..project.file_names import FILE_NAMES
from .checks import Buffer, Checks
from .findings import ADD_TO_BASELINE, FIX_ALL, FIX_ALL_KIND, IGNORE_TERM, Findings

PAUSE = 0.25  # seconds without typing, after which a document is checked


class ProofreadingServer(LanguageServer):
    def __init__(self, checks: Checks) -> None:
        # Whole texts: pygls also ends a line at a form feed or U+2028, and would misplace edits.
        sync = lsp.TextDocumentSyncKind.Full
        super().__init__("spacy-cscerr", __version__, text_document_sync_kind=sync)
        self.checks, self._worker = checks, ThreadPoolExecutor(1)
        self._pending: dict[str, asyncio.Task[None]] = {}
        self._shown: dict[str, Findings] = {}
        self._troubles: dict[str, str] = {}  # the last one of each document
        kinds = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix, FIX_ALL_KIND])
        self.feature(lsp.INITIALIZED)(_initialized)
        self.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_opened)
        self.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_changed)
        self.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        self.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(_saved)
        self.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_settings_changed)
        self.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
        self.command(FIX_ALL)(_fix_all)
        self.command(IGNORE_TERM)(_ignore_term)
        self.command(ADD_TO_BASELINE)(_add_to_baseline)

    def shutdown(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        super().shutdown()

    def buffer(self, uri: str) -> Buffer | None:
        if not (document := self.workspace.text_documents.get(_key(uri))):
            return None
        return Buffer(document.source, _path(uri), document.language_id)

    async def work[Result](self, uri: str, job: Callable[[], Result]) -> Result | None:
        """What the user can mend is shown once, and not at each keystroke."""
        try:
            result = await asyncio.wrap_future(self._worker.submit(job))
        except (CscerrError, OSError) as error:
            if (
                message := f"spacy-cscerr: {translated(str(error))}"
            ) not in self._troubles.values():
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))
            self._troubles[uri] = message
            return None
        self._troubles.pop(uri, None)
        return result

    async def findings(self, uri: str, *, settles: bool = False) -> Findings | None:
        """None too if the text has changed meanwhile, since their places would be wrong."""
        if not (buffer := self.buffer(uri)):
            return None
        checked = await self.work(uri, lambda: self.checks.check(buffer, settles))
        if not checked or self.buffer(uri) != buffer:
            return None
        return Findings(uri, buffer, checked, self.workspace.position_codec.client_num_units)

    async def current_findings(self, uri: str) -> Findings | None:
        """Editors ask for actions at every keystroke, so this waits for the check that is due."""
        if task := self._pending.get(uri):
            await asyncio.wait([task])
        shown = self._shown.get(uri)
        return shown if shown and shown.buffer == self.buffer(uri) else None

    def check_soon(self, uri: str, delay: float = 0) -> None:
        async def check() -> None:
            await asyncio.sleep(delay)
            self.publish(uri, await self.findings(uri))

        self.cancel(uri)
        self._pending[uri] = asyncio.create_task(check())

    def check_all(self) -> None:
        for uri in list(self._pending):
            self.check_soon(uri)

    def cancel(self, uri: str) -> None:
        if task := self._pending.pop(uri, None):
            task.cancel()

    def publish(self, uri: str, findings: Findings | None) -> None:
        self._shown.pop(uri, None)
        if findings:
            self._shown[uri] = findings
        document = self.workspace.text_documents.get(_key(uri))
        diagnostics = findings.diagnostics() if findings else []
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, document.version if document else None)
        )


def _key(uri: str) -> str:
    return unquote(uri)  # as pygls files its documents


def _path(uri: str) -> Path | None:
    return Path(name) if uri.startswith("file:") and (name := to_fs_path(uri)) else None


def _initialized(ls: ProofreadingServer, params: lsp.InitializedParams) -> None:
    roots = [ls.workspace.root_uri or "", *ls.workspace.folders]
    ls.checks.folder = next(filter(None, map(_path, roots)), ls.checks.folder)
    watching = getattr(ls.client_capabilities.workspace, "did_change_watched_files", None)
    if watching and watching.dynamic_registration:
        watchers = [lsp.FileSystemWatcher(f"**/{name}") for name in (*FILE_NAMES, DEFAULT_NAME)]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        registration = lsp.Registration("settings", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([registration]))


def _opened(ls: ProofreadingServer, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.check_soon(params.text_document.uri)


def _changed(ls: ProofreadingServer, params: lsp.DidChangeTextDocumentParams) -> None:
    ls.check_soon(params.text_document.uri, PAUSE)


def _closed(ls: ProofreadingServer, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.cancel(params.text_document.uri)
    ls.publish(params.text_document.uri, None)


def _saved(ls: ProofreadingServer, params: Any) -> None:
    ls.check_all()  # it may have been a list of terms


def _settings_changed(ls: ProofreadingServer, params: Any) -> None:
    ls.check_all()


async def _code_actions(
    ls: ProofreadingServer, params: lsp.CodeActionParams
) -> list[lsp.CodeAction]:
    uri, actions = params.text_document.uri, list[lsp.CodeAction]()
    kinds = params.context.only or [lsp.CodeActionKind.QuickFix]
    if lsp.CodeActionKind.QuickFix in kinds and (findings := await ls.current_findings(uri)):
        actions += findings.actions(params.range)
    if any(kind in ("source", "source.fixAll", FIX_ALL_KIND) for kind in kinds):
        settled = await ls.findings(uri, settles=True)
        if settled and (action := settled.fix_all()):
            actions.append(action)
    return actions


async def _fix_all(ls: ProofreadingServer, uri: str) -> None:
    settled = await ls.findings(uri, settles=True)
    if settled and (action := settled.fix_all()) and action.edit:
        await ls.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(action.edit, action.title))


async def _ignore_term(ls: ProofreadingServer, uri: str, term: str) -> None:
    await ls.work(uri, lambda: ls.checks.ignore_term(_path(uri), term))
    ls.check_all()


async def _add_to_baseline(
    ls: ProofreadingServer, uri: str, rule: str, before: str, text: str, after: str
) -> None:
    if path := _path(uri):
        entry = Entry(rule, Excerpt(before, text, after))
        await ls.work(uri, lambda: ls.checks.add_to_baseline(path, entry))
        ls.check_soon(uri)
