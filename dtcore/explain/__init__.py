"""From a tree to a document, and from a document to text, Markdown, HTML or LaTeX. Nothing here decides."""
