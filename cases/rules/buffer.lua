local rules = require "lib.rules"

rules.xna("buffer.element_format", {
  text = "Color and the NormalizedShort elements reach the shader as fractions, the other integers as they "
    .. "are, whatever their usage. Components that an element lacks come from (0, 0, 0, 1).",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DDECLTYPE",
})

rules.xna("buffer.layout", {
  text = "A stock effect finds each input by usage and usage index, at any offset and stride.",
  evidence = "xna_api",
  source = "XNA Stock Effects: Structures.fxh",
})

rules.xna("buffer.inputs_required", {
  text = "A draw whose vertices lack an element that the effect reads is InvalidOperation.",
  evidence = "xna_run",
  source = "CNA spikes/xna-vertex-color-specular-spike; MonoGame Tests/Framework/Graphics/VertexBufferTest.cs",
})

rules.easygl("buffer.missing_input", {
  text = "An input that no bound stream supplies reads (0, 0, 0, 1).",
  replaces = "buffer.inputs_required",
})

rules.libeasygl("buffer.custom_inputs", {
  text = "Custom GLSL gets the vertex elements in the order declared, stream after stream, whatever their " .. "usage.",
})

rules.xna("buffer.bad_layout", {
  text = "Elements that overlap, repeat, leave the stride or are not aligned to four bytes are Argument.",
  evidence = "ports",
  source = "CNA VertexDeclarationTests.cpp",
})

rules.xna("buffer.usage_index", {
  text = "A usage index outside 0 to 15 is Argument.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp",
})

rules.xna("buffer.streams", {
  text = "Each stream is read at its own stride from its own binding offset. A usage and index that an earlier "
    .. "stream already has takes the next free index.",
  evidence = "ports",
  source = "FNA3D FNA3D_Driver_OpenGL.c; MonoGame VertexInputLayout.DirectX.cs",
  used_by = "buffers=several",
})

rules.xna("buffer.bad_binding", {
  text = "A null stream is Argument. An offset outside its buffer or a negative frequency is "
    .. "ArgumentOutOfRange, and the old binding stays.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceValidationTests.cpp; CNA GraphicsDeviceEntryBindingTests.cpp",
})

rules.libeasygl("buffer.binding_is_whole", {
  text = "A binding with a null stream, or with more than 16 elements in all its streams (NotSupported), "
    .. "leaves the old one whole.",
})

rules.xna("buffer.instancing", {
  text = "A stream of frequency f moves on by one record after every f instances, from its binding offset.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/GraphicsDeviceTest.cs; Direct3D 9 docs: Modifying Vertex Stream "
    .. "Frequency",
  used_by = "draw_instanced",
})

rules.xna("buffer.instancing_streams", {
  text = "An instanced draw needs a per-vertex and a per-instance stream, and an ordinary buffer draw may have "
    .. "no per-instance stream. Otherwise it is InvalidOperation.",
  evidence = "xna_il",
  source = "CNA InstanceStreamDrawRuleTests.cpp",
})

rules.easygl("buffer.context_features", {
  text = "Several streams, instancing, half-float elements and 32-bit indices are NotSupported on a context "
    .. "that lacks them.",
})

rules.xna("buffer.primitives", {
  text = "n primitives take 3n vertices as a triangle list, n + 2 as a triangle strip, 2n as a line list and n "
    .. "+ 1 as a line strip, from the start vertex or start index.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DPRIMITIVETYPE; Direct3D 9 docs: Rendering from Vertex and Index Buffers",
})

rules.easygl("buffer.points", {
  text = "PointListEXT takes one vertex for each point.",
  used_by = "primitive=PointListEXT",
})

rules.xna("buffer.indices", {
  text = "Indices are unsigned, and every bit of them counts.",
  evidence = "ports",
  source = "FNA3D FNA3D_Driver_OpenGL.c",
  used_by = "draw_indexed, draw_user_indexed, draw_instanced",
})

rules.xna("buffer.user_draws", {
  text = "A user draw reads its arrays from the given offsets, and its indices count from the vertex offset.",
  evidence = "ports",
  source = "FNA src/Graphics/GraphicsDevice.cs",
  used_by = "draw_user, draw_user_indexed",
})

rules.xna("buffer.user_draws_unbind", {
  text = "A user draw unbinds the vertex streams, and an indexed one the index buffer too.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileDrawValidationTests.cpp; CNA GraphicsDeviceEntryArrayTests.cpp",
})

rules.libeasygl("buffer.user_draws_keep_bindings", {
  text = "A user draw neither uses nor changes the bound buffers.",
  replaces = "buffer.user_draws_unbind",
})

rules.xna("buffer.user_range", {
  text = "A user draw that would read past an end of one of its arrays is ArgumentOutOfRange, but an indexed "
    .. "one with an empty array is ArgumentNull.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryArrayTests.cpp; MonoGame Tests/Framework/Graphics/GraphicsDeviceTest.cs",
})

rules.xna("buffer.draw_needs", {
  text = "A draw without an applied effect, or without a buffer that it reads, is InvalidOperation.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceValidationTests.cpp; MonoGame Tests/Framework/Graphics/GraphicsDeviceTest.cs",
})

rules.xna("buffer.counts", {
  text = "A count of primitives, vertices, indices or instances below one is ArgumentOutOfRange.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryDrawTests.cpp; CNA BufferConstructorRefreshTests.cpp",
})

rules.libeasygl("buffer.range", {
  text = "A draw that would fetch an index, a vertex or an instance from outside its buffer or array is "
    .. "ArgumentOutOfRange. Only the indices that it reads count, at their present values.",
})

rules.xna("buffer.set_data", {
  text = "SetData replaces the bytes that it is given, for the draws that follow it.",
  evidence = "xna_il",
  source = "CNA BufferTransferBoundaryTests.cpp; Direct3D 9 docs: D3DLOCK",
  used_by = "set_buffer_data",
})

rules.easygl("buffer.zeros", {
  text = "A new buffer holds zeros, and Discard zeros what it does not write, even together with NoOverwrite.",
})

rules.xna("buffer.bound_write", {
  text = "Writing to a bound buffer without Discard or NoOverwrite is InvalidOperation.",
  evidence = "xna_il",
  source = "CNA BufferRefreshDiagnosticTests.cpp; CNA BufferDataBindingContractTests.cpp",
})

rules.xna("buffer.get_data", {
  text = "GetData returns the bytes that were written, whatever the layout. On a WriteOnly buffer it is "
    .. "NotSupported.",
  evidence = "xna_il",
  source = "CNA BufferUsageRefreshTests.cpp; CNA BufferTransferBoundaryTests.cpp",
  used_by = "read_buffer_data",
})

rules.xna("buffer.transfer_elements", {
  text = "A transfer starts at the given element of its array. With a vertex stride, its elements lie that far "
    .. "apart in the buffer, and the bytes between them are left alone.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/VertexBufferTest.cs; MonoGame "
    .. "Tests/Framework/Graphics/IndexBufferTest.cs",
})

rules.easygl("buffer.shadow", {
  text = "GetData is answered from the CPU's copy, without a GL call.",
})

rules.xna("buffer.transfer_range", {
  text = "A transfer that passes the buffer's end is InvalidOperation, and changes nothing. One with an empty "
    .. "array is ArgumentNull.",
  evidence = "xna_il",
  source = "CNA BufferRefreshDiagnosticTests.cpp",
})

rules.libeasygl("buffer.negative_transfer", {
  text = "A transfer with a negative offset or size is InvalidOperation.",
})

rules.libeasygl("buffer.dispose", {
  text = "Disposing a bound buffer unbinds it, and a vertex buffer takes the other streams along.",
})

rules.xna("buffer.limits", {
  text = "More than 16 streams, 16 elements, 255 bytes of stride or 2^26 - 1 bytes of buffer is NotSupported, "
    .. "as is a draw of more than 1,048,575 primitives or instances.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp; CNA GraphicsProfileDrawValidationTests.cpp",
})

rules.xna("buffer.reach", {
  text = "Reach has no 32-bit indices and no half-float elements, and draws at most 65,535 primitives or "
    .. "instances at once.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileDrawValidationTests.cpp; CNA GraphicsProfileFormatConstructionTests.cpp",
})
