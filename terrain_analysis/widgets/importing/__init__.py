"""The parts of ``ta.widgets.importer``."""
