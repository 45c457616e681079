rule("buffer.element_format", {
  text = "Color and the NormalizedShort elements reach the shader as fractions, the other integers as they are, "
    .. "whatever their usage. Components that an element lacks come from (0, 0, 0, 1).",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.layout", {
  text = "A stock effect finds each input by usage and usage index, at any offset and stride.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.missing_input", {
  text = "An input that no bound stream supplies reads (0, 0, 0, 1).",
  scope = "easygl", evidence = "spec",
})
rule("buffer.custom_inputs", {
  text = "Custom GLSL gets the vertex elements in the order declared, stream after stream, whatever their usage.",
  scope = "easygl", evidence = "spec",
})
rule("buffer.bad_layout", {
  text = "Elements that overlap, repeat, leave the stride or are not aligned to four bytes are Argument.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.streams", {
  text = "Each stream is read at its own stride from its own binding offset. A usage and index that an earlier "
    .. "stream already has takes the next free index.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.bad_binding", {
  text = "A null stream is Argument; an offset outside its buffer or a negative frequency is "
    .. "ArgumentOutOfRange. The old binding stays.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.instancing", {
  text = "A stream of frequency f moves on by one record after every f instances, from its binding offset.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.instancing_streams", {
  text = "An instanced draw needs a per-vertex and a per-instance stream, and an ordinary buffer draw may have "
    .. "no per-instance stream. Otherwise it is InvalidOperation.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.context_features", {
  text = "Several streams, instancing, half-float elements and 32-bit indices are NotSupported on a context "
    .. "that lacks them.",
  scope = "easygl", evidence = "spec",
})
rule("buffer.primitives", {
  text = "n primitives take 3n vertices as a triangle list, n + 2 as a triangle strip, 2n as a line list and "
    .. "n + 1 as a line strip, from the start vertex or start index.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.points", {
  text = "PointListEXT takes one vertex for each point.",
  scope = "easygl", evidence = "spec",
})
rule("buffer.indices", {
  text = "Indices are unsigned, and every bit of them counts.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.user_draws", {
  text = "A user draw reads its arrays from the given offsets, and its indices count from the vertex offset.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.user_draws_keep_bindings", {
  text = "A user draw neither uses nor changes the bound buffers.",
  scope = "easygl", evidence = "policy",
})
rule("buffer.user_range", {
  text = "A user draw that would read outside one of its arrays is ArgumentOutOfRange.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.draw_needs", {
  text = "A draw without an applied effect, or without a buffer that it reads, is InvalidOperation.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.counts", {
  text = "A count of primitives, vertices, indices or instances below one is ArgumentOutOfRange.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.range", {
  text = "A draw that would fetch an index, a vertex or an instance from outside its buffer or array is "
    .. "ArgumentOutOfRange. Only the indices that it reads count, at their present values.",
  scope = "easygl", evidence = "policy",
})
rule("buffer.set_data", {
  text = "SetData replaces the bytes that it is given, for the draws that follow it.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.zeros", {
  text = "A new buffer holds zeros, and Discard zeros what it does not write, even together with NoOverwrite.",
  scope = "easygl", evidence = "spec",
})
rule("buffer.bound_write", {
  text = "Writing to a bound buffer without Discard or NoOverwrite is InvalidOperation.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.get_data", {
  text = "GetData returns the bytes that were written, whatever the layout. On a WriteOnly buffer it is NotSupported.",
  scope = "xna", evidence = "spec",
})
rule("buffer.shadow", {
  text = "GetData is answered from the CPU's copy, without a GL call.",
  scope = "easygl", evidence = "spec",
})
rule("buffer.transfer_range", {
  text = "A transfer that is empty or leaves the buffer is Argument, and changes nothing.",
  scope = "easygl", evidence = "policy",
})
rule("buffer.dispose", {
  text = "Disposing a bound buffer unbinds it, and a vertex buffer takes the other streams along.",
  scope = "easygl", evidence = "policy",
})
rule("buffer.limits", {
  text = "More than 16 streams, 16 elements, 255 bytes of stride or 2^26 - 1 bytes of buffer is NotSupported, "
    .. "as is a draw of more than 1,048,575 primitives.",
  scope = "xna", evidence = "xna_api",
})
rule("buffer.reach", {
  text = "Reach has no 32-bit indices and no half-float elements, and draws at most 65,535 primitives at once.",
  scope = "xna", evidence = "xna_api",
})
