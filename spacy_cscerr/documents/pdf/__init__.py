"""The text layer of a PDF file, put back into paragraphs."""
