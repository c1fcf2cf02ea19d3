"""Pictures: data in, SVG out, no state. `hanoilib.widgets` puts them on the page."""
