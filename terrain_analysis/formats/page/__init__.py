"""From the words and edges on a page, whether a PDF or OCR gave them, to grids and text."""
