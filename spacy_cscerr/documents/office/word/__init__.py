"""Read .docx files, and write copies with comments and tracked changes."""
