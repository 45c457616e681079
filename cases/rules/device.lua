local rules = require "lib.rules"

rules.xna("device.defaults", {
  text = "A new device is opaque, tests and writes depth with LessEqual, culls counter-clockwise triangles, "
    .. "and has a full viewport and scissor.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DRENDERSTATETYPE; FNA src/Graphics/GraphicsDevice.cs",
})

rules.easygl("device.back_buffer_format", {
  text = "The back buffer is Color, with alpha, whatever format was asked for.",
})

rules.libeasygl("device.size", {
  text = "A back buffer without area is ArgumentOutOfRange, and one too large for GL NotSupported.",
})

rules.xna("device.reset", {
  text = "A reset unbinds the targets, and keeps states and resources. It resets viewport, depth range and "
    .. "scissor only if the size changes or a target was bound.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceResetGeometryRefreshTests.cpp; MonoGame "
    .. "Tests/Framework/Graphics/GraphicsDeviceTest.cs",
  used_by = "reset",
})

rules.libeasygl("device.reset_loses_nothing", {
  text = "A reset keeps the applied effect and the contents of targets.",
})

rules.xna("device.reset_samples", {
  text = "A reset can turn multisampling on and off, and resize a multisampled back buffer.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/GraphicsDeviceManagerTest.cs",
})

rules.xna("device.present", {
  text = "Present keeps viewport and scissor, unless the size that the game sees has changed.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceLifecycleRefreshTests.cpp",
  used_by = "present",
})

rules.xna("device.readback", {
  text = "Any rectangle inside the back buffer can be read, top row first. One that is empty or reaches "
    .. "outside is Argument.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceReadbackRefreshTests.cpp; MonoGame " .. "Tests/Framework/Graphics/GraphicsDeviceTest.cs",
  used_by = "read_back_buffer",
})

rules.xna("device.reach_readback", {
  text = "Reading the back buffer under Reach is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceReadbackRefreshTests.cpp",
})

rules.libeasygl("device.redundant_state", {
  text = "State that has not changed is not sent to GL again.",
})

rules.xna("device.back_buffer_wiped", {
  text = "The back buffer is purple (68,34,136,255) when it is new, and after a reset or Present.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceBackBufferLazyClearRefreshTests.cpp",
})

rules.xna("device.read_discards", {
  text = "Reading a DiscardContents back buffer leaves it purple.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceBackBufferLazyClearRefreshTests.cpp",
})

rules.libeasygl("device.starts_cleared", {
  text = "A new back buffer is opaque black, with depth 1 and stencil 0.",
  replaces = "device.back_buffer_wiped",
})

rules.easygl("device.keeps_frame", {
  text = "Neither Present nor a read changes the back buffer.",
  replaces = "device.read_discards",
})

rules.libeasygl("device.out_of_range", {
  text = "A negative sample count, or a channel or face that does not exist, is ArgumentOutOfRange.",
})

rules.libeasygl("device.out_of_memory", {
  text = "When GL runs out of memory the call is OutOfMemory, leaves nothing behind and changes nothing.",
})

rules.libeasygl("device.independent", {
  text = "Devices that share a context keep their own state, and a resource of another is InvalidOperation.",
})

rules.xna("device.bindings", {
  text = "The device tells which buffers, textures and sampler states are bound.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryBindingTests.cpp",
})

rules.xna("device.state_objects", {
  text = "The device tells its state objects, and each preset has XNA's values.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryStateTests.cpp; FNA src/Graphics/States/BlendState.cs",
})

rules.libeasygl("device.releases", {
  text = "Disposing a resource deletes its GL objects at once.",
})

rules.easygl("device.present_shows", {
  text = "Present leaves the finished frame in the host's framebuffer, resolved and upright.",
})
