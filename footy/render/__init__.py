"""Results as blocks, and the renderers that draw them."""
