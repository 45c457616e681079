rule("font.advance", {
  text = "Before a glyph the pen moves by the font's spacing and the left bearing, and after it by the width and "
    .. "the right bearing. The glyph is drawn at the pen plus its cropping offset.",
  scope = "xna", evidence = "xna_api",
})
rule("font.line_start", {
  text = "The first glyph of a line gets no spacing, and a negative left bearing counts there as zero.",
  scope = "xna", evidence = "xna_api",
})
rule("font.lines", {
  text = "A line feed takes the pen to the left edge, one line spacing down. A carriage return does nothing.",
  scope = "xna", evidence = "xna_api",
})
rule("font.placement", {
  text = "Text takes origin, scale, rotation, position, colour and depth as one sprite would.",
  scope = "xna", evidence = "xna_api",
})
rule("font.flip", {
  text = "A flip mirrors the glyphs and their places within the measured size of the text.",
  scope = "easygl", evidence = "spec",
})
rule("font.unknown_character", {
  text = "A character without a glyph is shown and measured as the default character, or is Argument if "
    .. "the font has none.",
  scope = "xna", evidence = "xna_api",
})
rule("font.measure_width", {
  text = "Text is as wide as its widest line, where a negative right bearing at the end counts as zero.",
  scope = "xna", evidence = "xna_api",
})
rule("font.measure_height", {
  text = "Text is one line spacing high for each line, but the last line grows to its tallest cropping "
    .. "rectangle. Empty text measures 0 by 0.",
  scope = "xna", evidence = "xna_api",
})
rule("font.unicode", {
  text = "Text is UTF-8, and a font may hold any code points in any order, each of them once. Text that "
    .. "is not well formed is Argument.",
  scope = "easygl", evidence = "policy",
})
rule("font.batch", {
  text = "Glyphs are sprites of the open batch, and drawing text outside one is InvalidOperation.",
  scope = "xna", evidence = "xna_api",
})

rule("font.needs_glyphs", {
  text = "A font without an atlas or without glyphs is ArgumentNull.",
  scope = "easygl",
  evidence = "policy",
})
