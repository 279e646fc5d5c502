"""The formats that can be checked, and the file names that imply them."""

from typing import Literal

TextType = Literal["text", "markdown", "mdx", "html", "rst", "po", "notebook", "subtitles"]
FileType = Literal[TextType, "docx", "odt", "pdf", "jsonl", "task"]

SUFFIXES: dict[str, FileType] = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "mdx",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".rst": "rst",
    ".po": "po",
    ".pot": "po",
    ".ipynb": "notebook",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".ass": "subtitles",
    ".ssa": "subtitles",
    ".docx": "docx",
    ".odt": "odt",
    ".pdf": "pdf",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
WORD_PROCESSORS = (".doc", ".docm", ".dot", ".dotx", ".pages", ".rtf", ".rtfd", ".wps", ".wpd")
NEEDS_CONVERTING = (
    *WORD_PROCESSORS,
    *(".ofd", ".caj", ".xps", ".epub", ".mobi", ".chm", ".one"),
    *(".ppt", ".pptx", ".pps", ".ppsx", ".odp", ".dps", ".key"),
    *(".xls", ".xlsx", ".ods", ".et", ".numbers"),
)
# These are read as plain text when named, but a folder's aren't: their markup would pass for prose.
OTHER_MARKUP = (
    *(".mht", ".mhtml", ".eml", ".tex", ".typ", ".org"),
    *(".adoc", ".asciidoc", ".qmd", ".rmd", ".mdown", ".mkd", ".text"),
    *(".lrc", ".sub", ".sbv", ".smi", ".ttml", ".csv", ".tsv"),
)
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff", ".bmp", ".webp")
COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
