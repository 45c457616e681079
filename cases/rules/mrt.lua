rule("mrt.outputs", {
  text = "With one to four targets bound, each shader output goes to the target in its slot.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.unwritten_slots", {
  text = "A slot that the shader has no output for keeps its contents. Stock effects and sprites write slot 0 "
    .. "only.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.replacement", {
  text = "A new set of targets replaces the old one whole, and its order decides the slots.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.clear", {
  text = "A clear reaches every bound slot, whatever their write masks.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.masks", {
  text = "Each slot has a colour write mask of its own.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.unequal_masks", {
  text = "Without indexed masks, bound slots whose masks differ are NotSupported, at the bind or when the "
    .. "state changes later. Masks of unused slots do not count.",
  scope = "easygl",
  evidence = "spec",
})

rule("mrt.blending", {
  text = "The blend state applies in every slot, against that slot's own contents.",
  scope = "xna",
  evidence = "xna_api",
})

rule("mrt.depth_from_first", {
  text = "A set of targets uses the depth and stencil of slot 0.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.usage_from_first", {
  text = "The usage of slot 0 decides whether a bind clears the whole set.",
  scope = "easygl",
  evidence = "spec",
})

rule("mrt.finish", {
  text = "Every member of a set that is unbound is resolved, gets its mips, and can be sampled at once.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.cube_faces", {
  text = "A cube face can stand in any slot of a set.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.mixed_formats", {
  text = "Targets of different formats can be bound together if their pixels are of one size.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.too_many", {
  text = "More targets than the profile or the context has is NotSupported, and the old binding stays.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.mismatch", {
  text = "A set with a null entry, one resource twice, or unequal sizes, sample counts or pixel sizes is "
    .. "Argument, and the old binding stays.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.foreign", {
  text = "A target of another device is InvalidOperation, and the old binding stays.",
  scope = "xna",
  evidence = "spec",
})

rule("mrt.pending_error", {
  text = "A set of several targets is refused while a GL error is pending, and the old binding stays.",
  scope = "easygl",
  evidence = "spec",
})
