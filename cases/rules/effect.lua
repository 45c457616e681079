local rules = require "lib.rules"

rules.xna("effect.transform", {
  text = "A stock effect takes a position through World, View and Projection, in that order, and interpolates "
    .. "with perspective.",
  evidence = "xna_api",
  source = "XNA Stock Effects: EffectHelpers.cs; XNA Stock Effects: Common.fxh",
  used_by = "world, view, projection",
})

rules.xna("effect.defaults", {
  text = "A new stock effect has XNA's default for every property.",
  evidence = "xna_api",
  source = "XNA Stock Effects: BasicEffect.cs; CNA DirectionalLightTests.cpp",
})

rules.xna("effect.unlit", {
  text = "Without lighting, the colour is diffuse plus emissive, premultiplied by alpha, times the vertex "
    .. "colour if enabled. That is clamped at each vertex, then multiplied by the texel if enabled.",
  evidence = "xna_run",
  source = "CNA spikes/xna-diffuse-color-clamp-spike; XNA Stock Effects: EffectHelpers.cs",
  used_by = "diffuse, alpha",
})

rules.xna("effect.lighting", {
  text = "Each enabled light adds diffuse light by its direction as given, on top of ambient and emissive. "
    .. "Normals go through World's inverse transpose and are normalised.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/lit_textured_quad.scene; XNA Stock Effects: Lighting.fxh",
  used_by = "lighting=true, default_lighting=true",
})

rules.xna("effect.specular", {
  text = "Highlights follow the half vector between light and eye, only on the lit side. They are added after "
    .. "texturing, scaled by the final alpha.",
  evidence = "xna_run",
  source = "CNA spikes/xna-vertex-color-specular-spike; XNA Stock Effects: Lighting.fxh",
  used_by = "specular",
})

rules.xna("effect.per_pixel", {
  text = "Lighting is evaluated and clamped at each vertex, unless per-pixel lighting is preferred: then it is "
    .. "evaluated at each pixel and clamped only on output.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/lit_textured_quad_pixellighting.scene; XNA Stock Effects: Lighting.fxh",
  used_by = "per_pixel=true",
})

rules.xna("effect.default_lighting", {
  text = "EnableDefaultLighting turns on lighting with XNA's ambient colour and its key, fill and back lights.",
  evidence = "xna_api",
  source = "XNA Stock Effects: EffectHelpers.cs",
  used_by = "default_lighting=true",
})

rules.xna("effect.fog", {
  text = "Fog grows with view-space depth from FogStart to FogEnd, clamped at each vertex, and blends last of "
    .. "all towards FogColor times alpha. With FogStart equal to FogEnd it is total.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/fog_gradient_quad.scene; XNA Stock Effects: EffectHelpers.cs",
  used_by = "fog=true",
})

rules.xna("effect.alpha_test", {
  text = "AlphaTestEffect compares the final alpha with the reference, to half a step of 1/255, and a pixel "
    .. "that fails writes nothing at all.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/alphatest_equal_quad.scene; XNA Stock Effects: AlphaTestEffect.cs",
  used_by = "alpha_test_effect",
})

rules.xna("effect.dual_texture", {
  text = "DualTextureEffect multiplies both texels and doubles their colour but not their alpha. The second "
    .. "texture has its own coordinates and sampler.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/dualtexture_quad.scene; XNA Stock Effects: DualTextureEffect.fx",
  used_by = "dual_texture_effect",
})

rules.xna("effect.environment_map", {
  text = "EnvironmentMapEffect blends the lit colour towards the cube's texel in the direction of reflection, "
    .. "and adds its specular colour by that texel's alpha.",
  evidence = "xna_run",
  source = "CNA spikes/xna-envmap-amount-clamp-spike; XNA Stock Effects: EnvironmentMapEffect.fx",
  used_by = "environment_map_effect",
})

rules.xna("effect.fresnel", {
  text = "The Fresnel term weakens the reflection where the surface faces the eye. It is computed and clamped "
    .. "at each vertex, and a FresnelFactor of 0 turns it off.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/envmap_fresnel_quad.scene; XNA Stock Effects: EnvironmentMapEffect.fx",
  used_by = "fresnel",
})

rules.xna("effect.skinning", {
  text = "SkinnedEffect moves position and normal by the weighted sum of the first 1, 2 or 4 bones, as "
    .. "weighted, before lighting and fog.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/skinned_twobone_quad.scene; XNA Stock Effects: SkinnedEffect.fx",
  used_by = "skinned_effect",
})

rules.xna("effect.skinning_limits", {
  text = "A weight count other than 1, 2 or 4 is ArgumentOutOfRange, no bones ArgumentNull, and more than 72 "
    .. "Argument.",
  evidence = "xna_api",
  source = "XNA Stock Effects: SkinnedEffect.cs",
})

rules.xna("effect.always_lit", {
  text = "Turning off the lighting of EnvironmentMapEffect or SkinnedEffect is NotSupported.",
  evidence = "xna_api",
  source = "XNA Stock Effects: SkinnedEffect.cs; XNA Stock Effects: EnvironmentMapEffect.cs",
})

rules.xna("effect.null_texture", {
  text = "In every stock effect a missing texture or cube reads as opaque black.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/null-texture; CNA StockEffectNullTextureTests.cpp",
})

rules.easygl("effect.textures", {
  text = "Applying a stock effect puts the textures that it samples in slots 0 and 1. It leaves other slots "
    .. "alone, and refuses a texture of the wrong kind.",
  used_by = "basic_effect texture",
})

rules.xna("effect.apply", {
  text = "Draws use the pass applied last, with the values that its effect had then. Effects share no values.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/EffectTest.cs; XNA Stock Effects: EffectHelpers.cs",
})

rules.xna("effect.changes", {
  text = "A property that is changed counts from the effect's next apply, with all that depends on it. The "
    .. "other properties keep their values.",
  evidence = "xna_api",
  source = "XNA Stock Effects: BasicEffect.cs; XNA Stock Effects: EffectHelpers.cs",
  used_by = "update",
})

rules.libeasygl("effect.disposed", {
  text = "Disposing the applied effect leaves none applied.",
})

rules.libeasygl("effect.released", {
  text = "Disposing the applied custom effect unbinds its GL program, which GL would otherwise keep.",
})

rules.easygl("effect.stays_bound", {
  text = "No draw and no SpriteBatch.End unbinds the GL program.",
})

rules.libeasygl("effect.custom_conventions", {
  text = "Custom GLSL has XNA's clip space, pixel centres and matrix order on every profile, from one source.",
  any_centre = false,
  used_by = "custom_effect",
})

rules.libeasygl("effect.uniforms", {
  text = "A custom effect's uniforms of every numeric type start as zeros, and are set by name for all its "
    .. "passes. An array takes as many elements as are given and fit.",
  used_by = "set_uniform",
})

rules.libeasygl("effect.custom_errors", {
  text = "GLSL that does not build, a sampler not named after a slot, an unknown uniform and a wrong number of "
    .. "values are Argument. A pass that does not exist is ArgumentOutOfRange.",
})

rules.libeasygl("effect.properties", {
  text = "A stock effect refuses a texture of the wrong kind as Argument.",
})
