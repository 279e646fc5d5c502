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
NEEDS_CONVERTING = (
    *(".doc", ".docm", ".dot", ".dotx", ".odt", ".pages", ".rtf", ".rtfd", ".wps", ".wpd"),
    *(".pdf", ".ofd", ".caj", ".xps", ".epub", ".mobi", ".chm", ".one"),
    *(".ppt", ".pptx", ".pps", ".ppsx", ".odp", ".dps", ".key"),
    *(".xls", ".xlsx", ".ods", ".et", ".numbers"),
)
# These are read as plain text when named, but a folder's aren't: their markup would pass for prose.
OTHER_MARKUP = (
    *(".html", ".htm", ".xhtml", ".mht", ".mhtml", ".eml", ".rst", ".tex", ".typ", ".org"),
    *(".adoc", ".asciidoc", ".mdx", ".qmd", ".rmd", ".mdown", ".mkd", ".ipynb", ".text"),
    *(".lrc", ".sub", ".sbv", ".smi", ".ttml", ".po", ".csv", ".tsv"),
)
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff", ".bmp", ".webp")
COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
