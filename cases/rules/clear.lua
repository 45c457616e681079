rule("clear.whole_target", {
  text = "A clear covers the whole target, whatever the viewport and scissor, and both still hold afterwards.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.aspects", {
  text = "A clear sets the aspects that it names, of colour, depth and stencil, and no others.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.write_masks", {
  text = "No colour, depth or stencil write mask holds back a clear, and each still holds afterwards.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.no_tests", {
  text = "A clear is neither blended nor put to the depth or stencil test.",
  scope = "xna",
  evidence = "xna_api",
})

rule("clear.color_overload", {
  text = "Given only a colour, a clear resets every aspect there is: depth to 1 and stencil to 0.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.float_overload", {
  text = "Given only four floats, a clear sets colour alone, and does not round it to bytes.",
  scope = "easygl",
  evidence = "spec",
})

rule("clear.color_depth_overload", {
  text = "Given a colour and a depth, a clear names those two aspects.",
  scope = "easygl",
  evidence = "spec",
})

rule("clear.vector_overload", {
  text = "A colour given as a vector with options is first clamped and rounded to bytes.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.unknown_options", {
  text = "Option bits that name no aspect mean nothing.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.missing_aspect", {
  text = "Naming an aspect that the destination's depth format lacks is InvalidOperation, and nothing is "
    .. "cleared.",
  scope = "xna",
  evidence = "spec",
})

rule("clear.depth_range", {
  text = "A clear depth outside 0 to 1 becomes the nearer end, and NaN becomes 0.",
  scope = "easygl",
  evidence = "spec",
})

rule("clear.stencil_range", {
  text = "Any stencil value is accepted for a clear, and its low eight bits are stored.",
  scope = "easygl",
  evidence = "spec",
})
