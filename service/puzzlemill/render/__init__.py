"""Renderers, which turn a scene into text, SVG, PNG or PDF, and lay out pages."""
