rule("device.defaults", {
  text = "A new device is opaque, tests and writes depth with LessEqual, culls counter-clockwise triangles, "
    .. "and has a full viewport and scissor.",
  scope = "xna",
  evidence = "spec",
})

rule("device.back_buffer_format", {
  text = "The back buffer is Color, with alpha, whatever format was asked for.",
  scope = "easygl",
  evidence = "spec",
})

rule("device.size", {
  text = "A back buffer without area is ArgumentOutOfRange, and one too large for GL NotSupported.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.reset", {
  text = "A reset unbinds the targets and resets viewport and scissor, and keeps states and resources.",
  scope = "xna",
  evidence = "spec",
})

rule("device.reset_samples", {
  text = "A reset can turn multisampling on and off, and resize a multisampled back buffer.",
  scope = "xna",
  evidence = "xna_api",
})

rule("device.present", {
  text = "Present keeps viewport and scissor, unless the size that the game sees has changed.",
  scope = "xna",
  evidence = "spec",
})

rule("device.readback", {
  text = "Any rectangle inside the back buffer can be read, top row first. One that is empty or reaches "
    .. "outside is Argument.",
  scope = "xna",
  evidence = "xna_api",
})

rule("device.reach_readback", {
  text = "Reading the back buffer under Reach is NotSupported.",
  scope = "xna",
  evidence = "spec",
})

rule("device.redundant_state", {
  text = "State that has not changed is not sent to GL again.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.starts_cleared", {
  text = "A new back buffer is opaque black, with depth 1 and stencil 0.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.out_of_range", {
  text = "A negative sample count, or a channel, face or usage index that does not exist, is ArgumentOutOfRange.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.undefined_values", {
  text = "A number that is no member of its enum is ArgumentOutOfRange, a null pointer for data or text is "
    .. "ArgumentNull, and neither changes anything.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.out_of_memory", {
  text = "When GL or the heap runs out of memory the call is OutOfMemory, leaves nothing behind and changes nothing.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.independent", {
  text = "Devices that share a context keep their own state, and a resource of another is InvalidOperation.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.bindings", {
  text = "The device tells which buffers, textures and sampler states are bound.",
  scope = "xna",
  evidence = "xna_api",
})

rule("device.state_objects", {
  text = "The device tells its state objects, and each preset has XNA's values.",
  scope = "xna",
  evidence = "xna_api",
})

rule("device.default_description", {
  text = "A device that is given nothing else is HiDef, 800 by 480, with Depth24 and no multisampling.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.destroy_null", {
  text = "Destroying a null pointer does nothing.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.releases", {
  text = "Disposing a resource deletes its GL objects at once.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.steady_frames", {
  text = "A deferred sprite batch that is no larger than an earlier one allocates nothing.",
  scope = "easygl",
  evidence = "policy",
})

rule("device.present_shows", {
  text = "Present leaves the finished frame in the host's framebuffer, resolved and upright.",
  scope = "easygl",
  evidence = "spec",
})
