local rules = require "lib.rules"

rules.xna("font.advance", {
  text = "Before a glyph the pen moves by the font's spacing and the left bearing, and after it by the width "
    .. "and the right bearing. The glyph is drawn at the pen plus its cropping offset.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp",
  used_by = "draw_text",
})

rules.xna("font.line_start", {
  text = "The first glyph of a line gets no spacing, and a negative left bearing counts there as zero.",
  evidence = "xna_run",
  source = "CNA SpriteFontTests.cpp; CNA SpriteTextFlipCropTests.cpp",
})

rules.xna("font.lines", {
  text = "A line feed takes the pen to the left edge, one line spacing down. A carriage return does nothing.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp; MonoGame Tests/Framework/Graphics/SpriteFontTest.cs",
})

rules.xna("font.placement", {
  text = "Text takes origin, scale, rotation, position, colour and depth as one sprite would.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp; MonoGame Tests/Framework/Graphics/SpriteFontTest.cs",
})

rules.xna("font.flip_vertically", {
  text = "A vertical flip mirrors the glyphs and their places within the measured height of the text.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp",
})

rules.xna("font.flip_by_cropping", {
  text = "A horizontal flip mirrors each glyph, and puts it at the text's width, less the pen, plus the "
    .. "cropping's x, less the cropping's width.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp",
})

rules.easygl("font.flip", {
  text = "A horizontal flip mirrors the glyphs and their places within the measured width of the text.",
  replaces = "font.flip_by_cropping",
  used_by = "draw_text flip",
})

rules.xna("font.unknown_character", {
  text = "A character without a glyph is shown and measured as the default character, or is Argument if the "
    .. "font has none.",
  evidence = "xna_il",
  source = "CNA SpriteBatchTextEntryTests.cpp; MonoGame Tests/Framework/Graphics/SpriteFontTest.cs",
})

rules.libeasygl("font.refused_whole", {
  text = "Text that is refused draws none of its glyphs.",
})

rules.xna("font.measure_width", {
  text = "Text is as wide as its widest line, where a negative right bearing at the end counts as zero.",
  evidence = "xna_il",
  source = "CNA SpriteFontTests.cpp; MonoGame Tests/Framework/Graphics/SpriteFontTest.cs",
  used_by = "measure_text",
})

rules.xna("font.measure_height", {
  text = "Text is one line spacing high for each line, but the last line grows to its tallest cropping "
    .. "rectangle. Empty text measures 0 by 0.",
  evidence = "xna_il",
  source = "CNA SpriteTextFlipCropTests.cpp; MonoGame Tests/Framework/Graphics/SpriteFontTest.cs",
})

rules.libeasygl("font.unicode", {
  text = "Text is UTF-8, and a font may hold any code points in any order, each of them once. Text that is not "
    .. "well formed is Argument.",
})

rules.xna("font.batch", {
  text = "Glyphs are sprites of the open batch, and drawing one outside a batch is InvalidOperation. Text "
    .. "without glyphs needs no batch.",
  evidence = "xna_il",
  source = "CNA SpriteBatchTextEntryTests.cpp",
})

rules.libeasygl("font.needs_glyphs", {
  text = "A font without an atlas or without glyphs is ArgumentNull, and one without a glyph for its default "
    .. "character Argument.",
})
