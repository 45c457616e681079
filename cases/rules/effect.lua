rule("effect.transform", {
  text = "A stock effect takes a position through World, View and Projection, in that order, and interpolates "
    .. "with perspective.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.defaults", {
  text = "A new stock effect has XNA's default for every property.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.unlit", {
  text = "Without lighting, the colour is diffuse plus emissive, premultiplied by alpha, times the vertex "
    .. "colour if enabled. That is clamped at each vertex, then multiplied by the texel if enabled.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.lighting", {
  text = "Each enabled light adds diffuse light by its direction as given, on top of ambient and emissive. "
    .. "Normals go through World's inverse transpose and are normalised.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.specular", {
  text = "Highlights follow the half vector between light and eye, only on the lit side. They are added after "
    .. "texturing, scaled by the final alpha.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.per_pixel", {
  text = "Lighting is evaluated and clamped at each vertex, unless per-pixel lighting is preferred: then it is "
    .. "evaluated at each pixel and clamped only on output.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.default_lighting", {
  text = "EnableDefaultLighting turns on lighting with XNA's ambient colour and its key, fill and back lights.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.fog", {
  text = "Fog grows with view-space depth from FogStart to FogEnd, clamped at each vertex, and blends last of all "
    .. "towards FogColor times alpha. With FogStart equal to FogEnd it is total.",
  scope = "xna", evidence = "spec",
})
rule("effect.alpha_test", {
  text = "AlphaTestEffect compares the final alpha with the reference, to half a step of 1/255, and a pixel that "
    .. "fails writes nothing at all.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.dual_texture", {
  text = "DualTextureEffect multiplies both texels and doubles their colour but not their alpha. The second "
    .. "texture has its own coordinates and sampler.",
  scope = "xna", evidence = "xna_image",
})
rule("effect.environment_map", {
  text = "EnvironmentMapEffect blends the lit colour towards the cube's texel in the direction of reflection, and "
    .. "adds its specular colour by that texel's alpha.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.fresnel", {
  text = "The Fresnel term weakens the reflection where the surface faces the eye. It is computed and clamped at "
    .. "each vertex, and a FresnelFactor of 0 turns it off.",
  scope = "xna", evidence = "spec",
})
rule("effect.skinning", {
  text = "SkinnedEffect moves position and normal by the weighted sum of the first 1, 2 or 4 bones, as "
    .. "weighted, before lighting and fog.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.skinning_limits", {
  text = "A weight count other than 1, 2 or 4 is ArgumentOutOfRange, no bones ArgumentNull, and more than 72 Argument.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.always_lit", {
  text = "Turning off the lighting of EnvironmentMapEffect or SkinnedEffect is NotSupported.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.textures", {
  text = "Applying a stock effect puts the textures that it samples in slots 0 and 1, where a missing one reads "
    .. "as opaque black. It leaves other slots alone, and refuses a texture of the wrong kind.",
  scope = "easygl", evidence = "spec",
})
rule("effect.apply", {
  text = "Draws use the pass applied last, with the values that its effect had then. Effects share no values.",
  scope = "xna", evidence = "xna_api",
})
rule("effect.released", {
  text = "Disposing the applied custom effect unbinds its GL program, which GL would otherwise keep.",
  scope = "easygl", evidence = "policy",
})
rule("effect.stays_bound", {
  text = "No draw and no SpriteBatch.End unbinds the GL program.",
  scope = "easygl", evidence = "spec",
})
rule("effect.custom_conventions", {
  text = "Custom GLSL has XNA's clip space, pixel centres and matrix order on every profile, from one source.",
  scope = "easygl", evidence = "policy",
})
rule("effect.uniforms", {
  text = "A custom effect's uniforms of every numeric type start as zeros, and are set by name for all its "
    .. "passes. An array takes as many elements as are given and fit.",
  scope = "easygl", evidence = "policy",
})
rule("effect.custom_errors", {
  text = "GLSL that does not build, a sampler not named after a slot, an unknown uniform and a wrong number of "
    .. "values are Argument. A pass that does not exist is ArgumentOutOfRange.",
  scope = "easygl", evidence = "policy",
})

rule("effect.properties", {
  text = "A stock effect's properties can be read and written whole. A custom effect has none, and only "
    .. "SkinnedEffect has bones (InvalidOperation). A texture of the wrong kind is Argument.",
  scope = "easygl", evidence = "policy",
})
