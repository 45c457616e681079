rule("viewport.rectangle", {
  text = "Clip space maps onto the viewport, which is measured from the top left of the destination.",
  scope = "xna",
  evidence = "spec",
})

rule("viewport.depth_range", {
  text = "Depth from 0 to 1 maps onto the viewport's MinDepth to MaxDepth.",
  scope = "xna",
  evidence = "spec",
})

rule("viewport.invalid", {
  text = "A viewport that is empty, leaves the destination, or has depths out of order or outside 0 to 1 is "
    .. "Argument.",
  scope = "xna",
  evidence = "spec",
})

rule("viewport.scissor", {
  text = "While the scissor test is on, only pixels in the scissor rectangle are drawn. It is measured from "
    .. "the top left of the destination, not of the viewport.",
  scope = "xna",
  evidence = "spec",
})

rule("viewport.scissor_invalid", {
  text = "A scissor rectangle that leaves the destination is Argument. An empty one is allowed, and lets "
    .. "nothing through.",
  scope = "xna",
  evidence = "spec",
})

rule("viewport.letterbox", {
  text = "Letterbox scales the picture to the largest size that fits the drawable, and centres it.",
  scope = "easygl",
  evidence = "spec",
})

rule("viewport.overscan", {
  text = "Overscan scales the picture to the smallest size that covers the drawable, and centres it.",
  scope = "easygl",
  evidence = "spec",
})

rule("viewport.stretch", {
  text = "Stretch scales each axis by itself to fill the drawable.",
  scope = "easygl",
  evidence = "spec",
})

rule("viewport.native", {
  text = "Under NativeBackBuffer the game sees the drawable's own size.",
  scope = "easygl",
  evidence = "spec",
})

rule("viewport.fixed_height", {
  text = "FixedHeightDynamicWidth keeps the height asked for, and gives the game the width that matches the "
    .. "drawable's shape.",
  scope = "easygl",
  evidence = "spec",
})

rule("viewport.logical_units", {
  text = "Viewport and scissor are given in the game's units and scaled with the picture, unless a target is "
    .. "bound.",
  scope = "easygl",
  evidence = "spec",
})
