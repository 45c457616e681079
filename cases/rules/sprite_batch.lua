rule("sprite_batch.unbounded", {
  text = "A batch draws every sprite, however many it holds.",
  scope = "xna", evidence = "spec",
})
rule("sprite_batch.chunks", {
  text = "A batch makes one draw for each run of one texture, split after every 2,048 sprites.",
  scope = "easygl", evidence = "spec",
})
rule("sprite_batch.placement", {
  text = "A sprite fills its destination rectangle, or its scaled source size from its position. Whole "
    .. "coordinates are the corners of pixels, and fractions are kept.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.source", {
  text = "The source rectangle picks the texels. It may leave the texture, where the address mode decides.",
  scope = "xna", evidence = "xna_image",
})
rule("sprite_batch.origin", {
  text = "The origin is in source texels. It lands on the position, and the sprite turns clockwise about it.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.flip", {
  text = "A flip mirrors the texels within the sprite, and moves neither the sprite nor its origin.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.winding", {
  text = "Sprites wind clockwise, so one that is mirrored by a negative scale or by the transform is culled.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.tint", {
  text = "The built-in effect multiplies the texel by the sprite's colour, in all four channels.",
  scope = "xna", evidence = "xna_image",
})
rule("sprite_batch.layer_depth", {
  text = "The layer depth is the sprite's z, which the projection leaves alone.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.transform", {
  text = "The batch's matrix acts on each corner before the projection, for that batch only.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.sort", {
  text = "Deferred and Immediate draw in call order, BackToFront by falling depth, FrontToBack by rising "
    .. "depth, and Texture in groups. The whole queue is sorted before it is split.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.stable_sort", {
  text = "Sprites that the sort mode holds equal stay in call order.",
  scope = "easygl", evidence = "policy",
})
rule("sprite_batch.defaults", {
  text = "A state that Begin is not given is AlphaBlend, LinearClamp, DepthStencilState.None or "
    .. "CullCounterClockwise, whatever the device had.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.states", {
  text = "The four states given to Begin are the ones that the sprites are drawn with.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.timing", {
  text = "Immediate applies its state at Begin and draws each sprite at once. The other modes do both at "
    .. "End, and apply their state even when empty.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.leaves_state", {
  text = "End restores nothing: the batch's states, last texture, buffers and effect stay on the device.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.pairing", {
  text = "Begin twice, Draw or End without Begin, and an Immediate batch open together with another, are "
    .. "InvalidOperation.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.null_texture", {
  text = "A sprite without a texture is ArgumentNull.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.bad_sprites", {
  text = "A cube or volume is no sprite texture, a disposed texture takes its queued sprites with it, and a "
    .. "refused draw ends the batch without the sprites that follow.",
  scope = "easygl", evidence = "policy",
})
rule("sprite_batch.viewport", {
  text = "Sprite coordinates are pixels from the corner of the viewport, which the batch does not change.",
  scope = "xna", evidence = "spec",
})
rule("sprite_batch.targets", {
  text = "Sprites come out upright in a render target, and a render target comes out upright as a sprite.",
  scope = "xna", evidence = "xna_api",
})
rule("sprite_batch.presentation", {
  text = "Where the back buffer is scaled to the window, sprites keep their logical coordinates.",
  scope = "easygl", evidence = "spec",
})
rule("sprite_batch.custom_effect", {
  text = "An effect given to Begin replaces the built-in one. Each pass draws the sprites, and the sprite's "
    .. "texture goes to slot 0 after the pass is applied.",
  scope = "xna", evidence = "xna_api",
})
