local rules = require "lib.rules"

rules.xna("stencil.functions", {
  text = "The stencil test compares the reference with the stored value, in that order, by any of the eight "
    .. "functions.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Stencil Buffer Techniques; Direct3D 9 docs: D3DCMPFUNC",
  used_by = "stencil_function",
})

rules.xna("stencil.operations", {
  text = "One of eight operations runs when the stencil test fails, another when the depth test fails and a "
    .. "third when both pass. Increment and Decrement wrap; the saturating pair does not.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DSTENCILOP; Direct3D 9 docs: D3DRENDERSTATETYPE",
  used_by = "stencil_pass, stencil_fail, stencil_depth_fail",
})

rules.xna("stencil.enable", {
  text = "While the stencil test is off it rejects nothing and stores nothing.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DRENDERSTATETYPE",
})

rules.xna("stencil.read_mask", {
  text = "StencilMask hides bits of both the reference and the stored value from the comparison.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Stencil Buffer Techniques",
  used_by = "stencil_mask",
})

rules.xna("stencil.write_mask", {
  text = "An operation changes only the bits of StencilWriteMask.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Stencil Buffer Techniques",
  used_by = "stencil_write_mask",
})

rules.xna("stencil.reference", {
  text = "The device's ReferenceStencil acts as soon as it is set, and is overwritten by each depth-stencil "
    .. "state assigned.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryStateTests.cpp",
  used_by = "reference_stencil, reference",
})

rules.libeasygl("stencil.eight_bits", {
  text = "Only the low eight bits of the reference and the masks count.",
})

rules.libeasygl("stencil.preset_masks", {
  text = "In every preset the stencil test is off, its reference is 0, and all 32 bits of both masks are set.",
})

rules.xna("stencil.one_sided", {
  text = "Unless two-sided mode is on, both windings use the ordinary function and operations.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Two-Sided Stencil",
})

rules.xna("stencil.two_sided", {
  text = "In two-sided mode, triangles that are counter-clockwise on screen use the CounterClockwise function "
    .. "and operations.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Two-Sided Stencil",
  used_by = "two_sided=true",
})

rules.xna("stencil.shared_masks", {
  text = "Both windings share one reference, one read mask and one write mask.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Two-Sided Stencil",
})

rules.xna("stencil.lines_and_points", {
  text = "Lines use the ordinary function and operations, even in two-sided mode. So do points, where there "
    .. "are any.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Two-Sided Stencil",
})
