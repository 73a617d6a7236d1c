"""Our rules for markdown-it: what the dialects add to plain Markdown."""
