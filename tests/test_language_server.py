"""The real command, driven by pygls's client."""

import asyncio
import sys

from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pygls.lsp.client import LanguageClient

SETTINGS = """only = "spelling"
exclude = ["drafts/"]
[replacements]
"己经" = "已经"
"按装" = "安装"
"""
TEXT = "# 标题\r\n\r\n😀\u2028他己经走了。`己经`\r\n\r\n请先按装软件。\r\n"


class Editor(LanguageClient):
    def __init__(self):
        # Its own reading takes an action that has a command for a bare command.
        converter = get_converter()
        converter.register_structure_hook(
            lsp.Command | lsp.CodeAction, lambda own, _: converter.structure(own, lsp.CodeAction)
        )
        super().__init__("editor", "1", converter_factory=lambda: converter)
        self.published, self.messages, self.edits = asyncio.Queue(), [], []
        self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published.put_nowait(p))
        self.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self.messages.append(p.message))

        @self.feature(lsp.WORKSPACE_APPLY_EDIT)
        def apply(params):
            self.edits.append(params.edit)
            return lsp.ApplyWorkspaceEditResult(applied=True)

    def open(self, uri, text):
        item = lsp.TextDocumentItem(uri, "markdown", 1, text)
        self.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def change(self, uri, text, version):
        document = lsp.VersionedTextDocumentIdentifier(version=version, uri=uri)
        changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))

    async def marks(self):
        return [span(own.range) for own in (await self.published.get()).diagnostics]

    async def actions(self, uri, line, character, only=None):
        here = lsp.Range(*[lsp.Position(line, character)] * 2)
        context = lsp.CodeActionContext([], only)
        params = lsp.CodeActionParams(lsp.TextDocumentIdentifier(uri), here, context)
        return await self.text_document_code_action_async(params)

    async def run(self, action):
        params = lsp.ExecuteCommandParams(action.command.command, action.command.arguments)
        await self.workspace_execute_command_async(params)


def span(own):
    return own.start.line, own.start.character, own.end.character


def changes(edit):
    return [(*span(own.range), own.new_text) for edits in edit.changes.values() for own in edits]


async def edit_a_page(editor, folder):
    uri = (folder / "文 档.md").as_uri()
    editor.open(uri, TEXT)
    assert await editor.marks() == [(2, 4, 6), (4, 2, 4)]  # the emoji counts twice

    fix, ignore, _, fix_all = await editor.actions(uri, 2, 5)
    assert (fix.title, changes(fix.edit)) == ("己经 → 已经", [(2, 4, 6, "已经")])
    await editor.run(fix_all)
    [on_save] = await editor.actions(uri, 0, 0, ["source.fixAll"])
    both = [(2, 4, 6, "已经"), (4, 2, 4, "安装")]
    assert changes(editor.edits[0]) == changes(on_save.edit) == both

    for version in (2, 3, 4):
        editor.change(uri, "\n" * version + TEXT, version)
    assert await editor.marks() == [(6, 4, 6), (8, 2, 4)]  # nothing for the versions between

    await editor.run(ignore)
    assert await editor.marks() == [(8, 2, 4)]
    assert 'ignore = [\n    "己经",\n]' in (folder / "cscerr.toml").read_text("utf-8")
    await editor.run((await editor.actions(uri, 8, 2))[2])
    assert await editor.marks() == []
    assert '"path": "文 档.md"' in (folder / ".cscerr-baseline.jsonl").read_text("utf-8")
    editor.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
    assert await editor.marks() == []


async def follow_the_settings(editor, folder):
    editor.open((folder / "drafts/a.md").as_uri(), TEXT)
    assert await editor.marks() == []
    editor.open("untitled:1", TEXT)
    assert await editor.marks() == [(4, 2, 4)]
    (folder / "cscerr.toml").write_text("ignor = []")
    for version in (2, 3):
        editor.change("untitled:1", TEXT, version)
        assert await editor.marks() == []
    assert len(editor.messages) == 1 and "unknown key 'ignor'" in editor.messages[0]
    (folder / "cscerr.toml").write_text(SETTINGS, "utf-8")
    editor.change("untitled:1", f"{TEXT}\n<!-- cscerr-disable -->\n{TEXT}", 4)
    assert await editor.marks() == [(2, 4, 6), (4, 2, 4)]
    (folder / "cscerr.toml").write_text("thorough = true")
    editor.change("untitled:1", TEXT, 5)
    assert await editor.marks() == [] and "Can't download the verifier" in editor.messages[-1]


def test_an_editing_session(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    for name in "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE":
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "cscerr.toml").write_text(SETTINGS, "utf-8")

    async def session():
        editor = Editor()
        await editor.start_io(sys.executable, "-m", "spacy_cscerr", "lsp")
        try:
            async with asyncio.timeout(120):
                params = lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=tmp_path.as_uri())
                await editor.initialize_async(params)
                editor.initialized(lsp.InitializedParams())
                await edit_a_page(editor, tmp_path)
                await follow_the_settings(editor, tmp_path)
        finally:
            await editor.shutdown_async(None)
            editor.exit(None)
            await editor.stop()

    asyncio.run(session())
