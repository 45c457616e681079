local rules = require "lib.rules"

rules.xna("target.defaults", {
  text = "Unless told otherwise a target has one level, format Color, no depth and no multisampling.",
  evidence = "ports",
  source = "FNA src/Graphics/RenderTarget2D.cs",
})

rules.xna("target.size", {
  text = "A target's size below 1 is ArgumentOutOfRange, and one past the graphics profile's limits is "
    .. "NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp; MonoGame Tests/Framework/Graphics/RenderTarget2DTest.cs",
})

rules.libeasygl("target.only_targets", {
  text = "Binding a texture that is no target is Argument.",
})

rules.libeasygl("target.starts_empty", {
  text = "A new target holds zeros, with depth 1 and stencil 0.",
})

rules.xna("target.discard_depth", {
  text = "Each bind of a DiscardContents target resets its depth to 1 and its stencil to 0.",
  evidence = "xna_il",
  source = "CNA RenderTargetUsageRefreshTests.cpp",
})

rules.xna("target.discard_purple", {
  text = "Each bind of a DiscardContents target turns it purple (68,34,136,255).",
  evidence = "xna_il",
  source = "CNA RenderTargetUsageRefreshTests.cpp",
  used_by = "target usage=DiscardContents, target_cube usage=DiscardContents",
})

rules.easygl("target.discard", {
  text = "Each bind of a DiscardContents target clears it to opaque black.",
  replaces = "target.discard_purple",
  used_by = "target usage=DiscardContents, target_cube usage=DiscardContents",
})

rules.xna("target.preserve", {
  text = "A PreserveContents target keeps colour, depth and stencil from one bind to the next.",
  evidence = "xna_il",
  source = "CNA RenderTargetUsageRefreshTests.cpp; CNA RenderTargetMixedUsageRefreshTests.cpp",
  used_by = "target usage=PreserveContents, target_cube usage=PreserveContents",
})

rules.xna("target.platform_preserves", {
  text = "A PlatformContents target keeps its contents, as a PreserveContents one does.",
  evidence = "xna_il",
  source = "CNA RenderTargetUsageRefreshTests.cpp; CNA RenderTargetMixedUsageRefreshTests.cpp",
  used_by = "usage=PlatformContents",
})

rules.xna("target.same_binding", {
  text = "Binding what is already bound does nothing: no clear, and no change of viewport or scissor.",
  evidence = "xna_il",
  source = "CNA RenderTargetBindingRefreshTests.cpp; CNA RenderTargetUsageRefreshTests.cpp",
})

rules.xna("target.resets_rectangles", {
  text = "A change of destination resets viewport, depth range and scissor to the whole of the new one.",
  evidence = "xna_il",
  source = "CNA RenderTargetBindingRefreshTests.cpp; Direct3D 9 docs: Scissor Test",
  used_by = "set_targets targets, display.framebuffer, display.screen",
})

rules.xna("target.back_buffer_preserved", {
  text = "A PreserveContents back buffer keeps colour, depth and stencil while a target is bound.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceBackBufferLazyClearRefreshTests.cpp",
  used_by = "detour",
})

rules.xna("target.back_buffer_discarded", {
  text = "A DiscardContents back buffer is purple, with depth 1 and stencil 0, on the return from a target.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceBackBufferLazyClearRefreshTests.cpp",
})

rules.easygl("target.back_buffer_kept", {
  text = "The back buffer keeps colour, depth and stencil while a target is bound, whatever its usage.",
  replaces = "target.back_buffer_discarded",
  used_by = "detour, display.bind_framebuffer",
})

rules.xna("target.orientation", {
  text = "What is drawn at the top of a target is its first row, whether it is read, written or sampled.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Viewports and Clipping",
  used_by = "set_targets targets, display.framebuffer, display.screen",
})

rules.xna("target.transfers", {
  text = "An unbound target can be read and written like any texture, in whole or in part.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/RenderTarget2DTest.cs",
})

rules.xna("target.mips", {
  text = "Unbinding a target with mips rebuilds every level from level 0, by averaging its texels.",
  evidence = "ports",
  source = "FNA src/Graphics/GraphicsDevice.cs; FNA3D src/FNA3D_Driver_OpenGL.c; "
    .. "Direct3D 9 docs: IDirect3DBaseTexture9::SetAutoGenFilterType",
  used_by = "target mips=true, target_cube mips=true",
})

rules.xna("target.reach_mips", {
  text = "Under Reach, a target with mips whose size is no power of two is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp",
})

rules.easygl("target.reach_mips_any_size", {
  text = "Under Reach too, a target with mips can have any size that the context allows.",
  replaces = "target.reach_mips",
})

rules.easygl("target.mip_readback", {
  text = "Where the context cannot attach a level above 0, reading one is NotSupported.",
})

rules.xna("target.cube_faces", {
  text = "Each face of a cube target holds a picture of its own.",
  evidence = "xna_il",
  source = "CNA RenderTargetUsageRefreshTests.cpp; MonoGame Tests/Framework/Graphics/RenderTargetCubeTest.cs",
  used_by = "set_targets faces",
})

rules.xna("target.cube_depth", {
  text = "The faces of a cube target share one depth-stencil buffer.",
  evidence = "ports",
  source = "FNA src/Graphics/RenderTargetCube.cs",
})

rules.easygl("target.sample_count", {
  text = "A sample count is rounded down to a power of two that the context has, with 1 meaning none, and is "
    .. "reported as applied.",
})

rules.xna("target.resolve", {
  text = "Reading or sampling a multisampled surface gives the mean of each pixel's samples.",
  evidence = "xna_run",
  source = "CNA spikes/xna-msaa-pixel-center-spike",
  used_by = "samples",
})

rules.easygl("target.keeps_samples", {
  text = "Each face of a multisampled PreserveContents cube keeps its samples, and not only their mean.",
})

rules.xna("target.formats", {
  text = "A target stores what is drawn in the layout and range of its format, and absent channels sample as " .. "1.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DFORMAT",
  used_by = "target format, target_cube format",
})

rules.xna("target.format_fallback", {
  text = "No target is refused for its format. A DXT format, or under Reach one that only HiDef has, becomes "
    .. "Color.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike; CNA GraphicsProfileFormatConstructionTests.cpp",
})

rules.easygl("target.silent_color", {
  text = "Every format that the context cannot draw to becomes Color.",
  replaces = "target.format_fallback",
})

rules.libeasygl("target.unrenderable", {
  text = "A format that cannot be drawn to is NotSupported. Color is never put in its place.",
  replaces = "target.silent_color",
})

rules.xna("target.bound", {
  text = "While a target is bound, sampling, reading or writing it is InvalidOperation, as are Present and "
    .. "reading the back buffer.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryResourceTests.cpp; CNA TextureDataBindingContractTests.cpp",
})

rules.xna("target.dispose_bound", {
  text = "A bound target can be disposed. Present is then InvalidOperation until it is unbound.",
  evidence = "xna_run",
  source = "FNA issue 575",
})

rules.easygl("target.dispose_refused", {
  text = "Disposing a bound target is InvalidOperation.",
  replaces = "target.dispose_bound",
})

rules.libeasygl("target.leaves_slots", {
  text = "Binding a target takes it out of any texture slot that it is in.",
})

rules.easygl("target.destroyed", {
  text = "Destroying a bound target returns to the back buffer, and Present is InvalidOperation until the next "
    .. "bind, which always takes effect.",
})

rules.easygl("target.mips_per_face", {
  text = "Outside the ES 2 generation, unbinding a cube face rebuilds the mips of that face only.",
})

rules.easygl("target.depth_extensions", {
  text = "On ES 2.0, Depth24 needs OES_depth24 and Depth24Stencil8 OES_packed_depth_stencil, or is " .. "NotSupported.",
})
