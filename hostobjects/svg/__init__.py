"""SVG elements, as far as scripts that draw charts need them. https://svgwg.org/svg2-draft/"""
