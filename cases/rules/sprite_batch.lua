local rules = require "lib.rules"

rules.xna("sprite_batch.unbounded", {
  text = "A batch draws every sprite, however many it holds.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
})

rules.easygl("sprite_batch.chunks", {
  text = "A batch makes one draw for each run of one texture, split after every 2,048 sprites.",
})

rules.xna("sprite_batch.placement", {
  text = "A sprite fills its destination rectangle, or its scaled source size from its position. Whole "
    .. "coordinates are the corners of pixels, and fractions are kept.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_basic_quad.scene; CNA spikes/xna-pixel-center-spike",
  used_by = "sprite, draw_text",
})

rules.xna("sprite_batch.source", {
  text = "The source rectangle picks the texels. It may leave the texture, where the address mode decides.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_wrap_quad.scene",
  used_by = "sprite source",
})

rules.xna("sprite_batch.origin", {
  text = "The origin is in source texels. It lands on the position, and the sprite turns clockwise about it.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
  used_by = "origin, rotation",
})

rules.xna("sprite_batch.flip", {
  text = "A flip mirrors the texels within the sprite, and moves neither the sprite nor its origin.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_flipped_quad.scene; MonoGame "
    .. "Tests/Framework/Graphics/SpriteBatchTest.cs",
  used_by = "flip",
})

rules.xna("sprite_batch.winding", {
  text = "Sprites wind clockwise, so one that is mirrored by a negative scale or by the transform is culled.",
  evidence = "ports",
  source = "FNA src/Graphics/SpriteBatch.cs",
})

rules.xna("sprite_batch.tint", {
  text = "The built-in effect multiplies the texel by the sprite's colour, in all four channels.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_sortmode_backtofront_quad.scene; XNA Stock Effects: "
    .. "SpriteEffect.fx",
  used_by = "sprite color, draw_text color",
})

rules.xna("sprite_batch.layer_depth", {
  text = "The layer depth is the sprite's z, which the projection leaves alone.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
  used_by = "sprite depth, draw_text depth",
})

rules.xna("sprite_batch.transform", {
  text = "The batch's matrix acts on each corner before the projection, for that batch only.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs; XNA Stock Effects: SpriteEffect.fx",
  used_by = "begin_sprites transform",
})

rules.xna("sprite_batch.sort", {
  text = "Deferred and Immediate draw in call order, BackToFront by falling depth, FrontToBack by rising "
    .. "depth, and Texture in groups. The whole queue is sorted before it is split.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_sortmode_backtofront_quad.scene; CNA SpriteBatchTests.cpp",
  used_by = "begin_sprites sort",
})

rules.libeasygl("sprite_batch.stable_sort", {
  text = "Sprites that the sort mode holds equal stay in call order.",
})

rules.xna("sprite_batch.defaults", {
  text = "A state that Begin is not given is AlphaBlend, LinearClamp, DepthStencilState.None or "
    .. "CullCounterClockwise, whatever the device had.",
  evidence = "xna_api",
  source = "Shawn Hargreaves: SpriteBatch and renderstates in XNA Game Studio 4.0",
})

rules.xna("sprite_batch.states", {
  text = "The four states given to Begin are the ones that the sprites are drawn with.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_wrap_quad.scene; MonoGame "
    .. "Tests/Framework/Graphics/SpriteBatchTest.cs",
})

rules.xna("sprite_batch.timing", {
  text = "Immediate applies its state at Begin and draws each sprite at once. The other modes do both at End, "
    .. "and apply their state even when empty.",
  evidence = "xna_run",
  source = "CNA spikes/xna-spritebatch-sampler0-spike; MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
  used_by = "sort=Immediate",
})

rules.xna("sprite_batch.leaves_state", {
  text = "End restores nothing: the batch's states, last texture, buffers and effect stay on the device.",
  evidence = "xna_run",
  source = "CNA spikes/xna-spritebatch-sampler0-spike; Shawn Hargreaves: SpriteBatch and renderstates in XNA " .. "4.0",
})

rules.libeasygl("sprite_batch.empty_binds", {
  text = "A batch without sprites leaves its buffers bound too.",
})

rules.xna("sprite_batch.pairing", {
  text = "Begin twice, Draw or End without Begin, and an Immediate batch open together with another, are "
    .. "InvalidOperation.",
  evidence = "xna_il",
  source = "CNA SpriteBatchTests.cpp; CNA SpriteBatchTextEntryTests.cpp",
})

rules.xna("sprite_batch.null_texture", {
  text = "A sprite without a texture is ArgumentNull.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
})

rules.libeasygl("sprite_batch.bad_sprites", {
  text = "A cube or volume is no sprite texture, a disposed texture takes its queued sprites with it, and a "
    .. "refused draw ends the batch without the sprites that follow.",
})

rules.xna("sprite_batch.viewport", {
  text = "Sprite coordinates are pixels from the corner of the viewport, which the batch does not change.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
})

rules.xna("sprite_batch.targets", {
  text = "Sprites come out upright in a render target, and a render target comes out upright as a sprite.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
})

rules.easygl("sprite_batch.presentation", {
  text = "Where the back buffer is scaled to the window, sprites keep their logical coordinates.",
})

rules.xna("sprite_batch.custom_effect", {
  text = "An effect given to Begin replaces the built-in one. Each pass draws the sprites, and the sprite's "
    .. "texture goes to slot 0 after the pass is applied.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/SpriteBatchTest.cs",
  used_by = "begin_sprites effect",
})
