rule("target.defaults", {
  text = "Unless told otherwise a target has one level, format Color, no depth and no multisampling.",
  scope = "xna",
  evidence = "spec",
})

rule("target.size", {
  text = "A target's size below 1 is ArgumentOutOfRange, and one past the graphics profile's limits is "
    .. "NotSupported.",
  scope = "xna",
  evidence = "spec",
})

rule("target.only_targets", {
  text = "Binding a texture that is no target is Argument.",
  scope = "easygl",
  evidence = "policy",
})

rule("target.starts_empty", {
  text = "A new target holds zeros, with depth 1 and stencil 0.",
  scope = "easygl",
  evidence = "policy",
})

rule("target.discard", {
  text = "Each bind of a DiscardContents target clears it to opaque black, depth 1 and stencil 0.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.preserve", {
  text = "A PreserveContents target keeps colour, depth and stencil from one bind to the next.",
  scope = "xna",
  evidence = "spec",
})

rule("target.platform_preserves", {
  text = "PlatformContents preserves too.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.same_binding", {
  text = "Binding what is already bound does nothing: no clear, and no change of viewport or scissor.",
  scope = "xna",
  evidence = "spec",
})

rule("target.resets_rectangles", {
  text = "A change of destination resets viewport, depth range and scissor to the whole of the new one.",
  scope = "xna",
  evidence = "spec",
})

rule("target.back_buffer_kept", {
  text = "The back buffer keeps colour, depth and stencil while a target is bound, whatever its usage.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.orientation", {
  text = "What is drawn at the top of a target is its first row, whether it is read, written or sampled.",
  scope = "xna",
  evidence = "spec",
})

rule("target.transfers", {
  text = "An unbound target can be read and written like any texture, in whole or in part.",
  scope = "xna",
  evidence = "xna_api",
})

rule("target.mips", {
  text = "Unbinding a target with mips rebuilds every level from level 0.",
  scope = "xna",
  evidence = "spec",
})

rule("target.mip_readback", {
  text = "Where the context cannot attach a level above 0, reading one is NotSupported.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.cube_faces", {
  text = "Each face of a cube target holds a picture of its own.",
  scope = "xna",
  evidence = "spec",
})

rule("target.cube_depth", {
  text = "The faces of a cube target share one depth-stencil buffer.",
  scope = "xna",
  evidence = "spec",
})

rule("target.sample_count", {
  text = "A sample count is rounded down to a power of two that the context has, with 1 meaning none, and is "
    .. "reported as applied.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.resolve", {
  text = "Reading or sampling a multisampled surface gives the mean of each pixel's samples.",
  scope = "xna",
  evidence = "spec",
})

rule("target.formats", {
  text = "A target stores what is drawn in the layout and range of its format, and absent channels sample as "
    .. "1.",
  scope = "xna",
  evidence = "spec",
})

rule("target.unrenderable", {
  text = "A format that cannot be drawn to is NotSupported. Color is never put in its place.",
  scope = "easygl",
  evidence = "policy",
})

rule("target.bound", {
  text = "While a target is bound, sampling, reading, writing or disposing it is InvalidOperation, as are "
    .. "Present and reading the back buffer.",
  scope = "xna",
  evidence = "spec",
})

rule("target.leaves_slots", {
  text = "Binding a target takes it out of any texture slot that it is in.",
  scope = "easygl",
  evidence = "policy",
})

rule("target.destroyed", {
  text = "Destroying a bound target returns to the back buffer, and Present is InvalidOperation until the next "
    .. "bind, which always takes effect.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.mips_per_face", {
  text = "Outside the ES 2 generation, unbinding a cube face rebuilds the mips of that face only.",
  scope = "easygl",
  evidence = "spec",
})

rule("target.depth_extensions", {
  text = "On ES 2.0, Depth24 needs OES_depth24 and Depth24Stencil8 OES_packed_depth_stencil, or is NotSupported.",
  scope = "easygl",
  evidence = "spec",
})
