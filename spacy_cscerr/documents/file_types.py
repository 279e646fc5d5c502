"""The formats that can be checked, and the file names that imply them."""

from typing import Literal

FileType = Literal["text", "markdown", "subtitles", "docx", "jsonl", "task"]

SUFFIXES: dict[str, FileType] = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".ass": "subtitles",
    ".ssa": "subtitles",
    ".docx": "docx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
NEEDS_CONVERTING = (".doc", ".pdf", ".rtf", ".odt", ".wps", ".pages")
