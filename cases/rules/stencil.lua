rule("stencil.functions", {
  text = "The stencil test compares the reference with the stored value, in that order, by any of the eight "
    .. "functions.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.operations", {
  text = "One of eight operations runs when the stencil test fails, another when the depth test fails and a "
    .. "third when both pass. Increment and Decrement wrap; the saturating pair does not.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.enable", {
  text = "While the stencil test is off it rejects nothing and stores nothing.",
  scope = "xna",
  evidence = "xna_api",
})

rule("stencil.read_mask", {
  text = "StencilMask hides bits of both the reference and the stored value from the comparison.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.write_mask", {
  text = "An operation changes only the bits of StencilWriteMask.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.reference", {
  text = "The device's ReferenceStencil acts as soon as it is set, and is overwritten by each depth-stencil "
    .. "state assigned.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.eight_bits", {
  text = "Only the low eight bits of the reference and the masks count.",
  scope = "easygl",
  evidence = "policy",
})

rule("stencil.one_sided", {
  text = "Unless two-sided mode is on, both windings use the ordinary function and operations.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.two_sided", {
  text = "In two-sided mode, triangles that are counter-clockwise on screen use the CounterClockwise function "
    .. "and operations.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.shared_masks", {
  text = "Both windings share one reference, one read mask and one write mask.",
  scope = "xna",
  evidence = "spec",
})

rule("stencil.lines_and_points", {
  text = "Lines and points use the ordinary function and operations, even in two-sided mode.",
  scope = "xna",
  evidence = "spec",
})
