"""The blocks of text in reStructuredText, as docutils parses them.

No directive is ever run, so nothing is included from other files, and Sphinx's need no extension.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from ...text.script import HAN
from .builder import SENTENCE

_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(?P<name>\w[\w.:+-]*?) ?::(?: +|$)")
_OPTION = re.compile(r":(?P<name>[\w-]+):(?: +|$)")
_SHOWN_OPTIONS = ("caption", "alt", "subtitle", "synopsis")
# By what follows the directive's name: the start of its content, a title, or anything else.
_ADMONITIONS = frozenset(
    [
        "attention",
        "caution",
        "danger",
        "error",
        "hint",
        "important",
        "note",
        "tip",
        "warning",
        "seealso",
        "todo",
        "epigraph",
        "highlights",
        "pull-quote",
        "compound",
        "replace",
        "header",
        "footer",
        "centered",
    ]
)
_TITLED = frozenset(
    [
        "admonition",
        "topic",
        "sidebar",
        "rubric",
        "table",
        "list-table",
        "csv-table",
        "contents",
        "dropdown",
        "card",
        "grid-item-card",
        "tab",
        "tab-item",
    ]
)
_VERSIONED = frozenset({"versionadded", "versionchanged", "versionremoved", "deprecated"})
_CONTAINERS = frozenset(
    [
        "container",
        "class",
        "rst-class",
        "cssclass",
        "figure",
        "only",
        "ifconfig",
        "glossary",
        "hlist",
        "tabs",
        "tab-set",
        "group-tab",
        "grid",
        "grid-item",
        "function",
        "method",
        "attribute",
        "property",
        "data",
        "exception",
        "module",
        "option",
        "envvar",
        "describe",
        "object",
        "decorator",
        "classmethod",
        "staticmethod",
        "member",
        "macro",
        "type",
        "struct",
        "enum",
        "var",
        "confval",
        "autoclass",
        "autofunction",
        "automethod",
        "automodule",
    ]
)
_CODE = frozenset(
    [
        "code",
        "code-block",
        "sourcecode",
        "code-tab",
        "literalinclude",
        "parsed-literal",
        "math",
        "raw",
        "graphviz",
        "digraph",
        "graph",
        "mermaid",
        "uml",
        "doctest",
        "testcode",
        "testoutput",
        "testsetup",
        "ipython",
        "plot",
        "toctree",
        "index",
        "productionlist",
    ]
)


@dataclass
class Block:
    """Text that was parsed into `children`, from about the line with the index `line`."""

    text: str
    line: int
    children: list[nodes.Node]
    is_paragraph: bool = False
    is_read_only: bool = False
    is_in_table: bool = False


@dataclass
class Outline:
    blocks: list[Block] = field(default_factory=list)
    comments: list[Block] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    n_open_tables: int = 0


def parse_outline(source: str) -> Outline:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = 8 * len(source)
    settings.outline = Outline()
    parser = Parser()
    parser.state_classes = _STATES
    parser.parse(source, utils.new_document("", settings))
    return settings.outline


def _state(base: Any) -> type:
    class Recording(base):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}
            self.nested_sm_cache: list[Any] = []

        @property
        def _outline(self) -> Outline:
            return self.document.settings.outline

        def inline_text(self, text: str, lineno: int) -> Any:
            children, messages = super().inline_text(text, lineno)
            is_in_table = bool(self._outline.n_open_tables)
            self._outline.blocks.append(Block(text, lineno - 1, children, is_in_table=is_in_table))
            return children, messages

        def paragraph(self, lines: list[str], lineno: int) -> Any:
            result = super().paragraph(lines, lineno)
            if result[0]:
                self._outline.blocks[-1].is_paragraph = not isinstance(
                    self.parent, nodes.list_item | nodes.entry | nodes.field_body
                )
            return result

        def section(self, title: str, source: str, style: str, lineno: int, messages: Any) -> None:
            """Links name a title by its text, and its underline has to be as long."""
            self.inline_text(title, lineno)
            self._outline.blocks[-1].is_read_only = True

        def field(self, match: re.Match[str]) -> Any:
            n_before = len(self._outline.blocks)
            result = super().field(match)
            self._outline.blocks[n_before].is_read_only = True  # its name
            return result

        def table(self, *args: Any) -> Any:
            self._outline.n_open_tables += 1
            result = super().table(*args)
            self._outline.n_open_tables -= 1
            return result

        def malformed_table(self, block: StringList, *args: Any, **options: Any) -> Any:
            if any(map(HAN.search, block)):
                self._outline.unread.append("malformed tables")
            return []

        def comment(self, match: re.Match[str]) -> Any:
            if not match.string[match.end() :] and self.state_machine.is_next_line_blank():
                return super().comment(match)
            line = self.state_machine.abs_line_offset()
            lines, _, _, is_finished = self.state_machine.get_first_known_indented(
                0, strip_indent=False
            )
            self._outline.comments.append(Block("\n".join(lines).rstrip(), line, []))
            return [nodes.comment()], is_finished

        def explicit_construct(self, match: re.Match[str]) -> Any:
            if not (directive := _DIRECTIVE.match(match.string)):
                return super().explicit_construct(match)
            lines, _, first, is_finished = self.state_machine.get_first_known_indented(
                directive.end(), strip_top=False
            )
            self._read_directive(directive["name"].lower(), lines, first)
            return [], is_finished

        def _read_directive(self, name: str, lines: StringList, first: int) -> None:
            n_head = next((i for i, line in enumerate(lines) if i and not line.strip()), len(lines))
            options = {i: own for i in range(1, n_head) if (own := _OPTION.match(lines[i]))}
            n_arguments = min(options, default=n_head)
            if name in _ADMONITIONS:
                self._read_content(lines[:n_arguments], first)
            elif name in _TITLED:
                self.inline_text("\n".join(lines[:n_arguments]), first + 1)
            elif name in _VERSIONED:
                self.inline_text(re.sub(r"^\S+ ?", "", "\n".join(lines[:n_arguments])), first + 1)
            for i, option in options.items():
                if option["name"] in _SHOWN_OPTIONS:
                    self.inline_text(lines[i][option.end() :], first + i + 1)
            content = lines[n_head:]
            is_known = any(name in kind for kind in (_ADMONITIONS, _TITLED, _VERSIONED))
            if (is_known and name != "csv-table") or name.rpartition(":")[2] in _CONTAINERS:
                blocks = self._read_content(content, first + n_head)
                if name == "glossary":
                    for block in blocks:  # links name its terms
                        block.is_read_only |= not block.is_paragraph
            elif name not in _CODE and any(map(SENTENCE.search, content)):
                self._outline.unread.append(f"{name} directives")

        def _read_content(self, lines: StringList, first: int) -> list[Block]:
            n_before = len(self._outline.blocks)
            self.nested_parse(lines, first, nodes.container())
            return self._outline.blocks[n_before:]

    Recording.__name__ = base.__name__  # which docutils knows a state by
    return Recording


_STATES = tuple(map(_state, states.state_classes))
