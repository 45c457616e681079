rule("base_vertex.added", {
  text = "An indexed draw adds its base vertex to every index, for either index size and every primitive type.",
  scope = "xna", evidence = "spec",
})
rule("base_vertex.negative", {
  text = "A base vertex may be negative, and the index buffer is the same afterwards.",
  scope = "xna", evidence = "spec",
})
rule("base_vertex.streams", {
  text = "The base vertex moves every per-vertex stream by its own stride, on top of that stream's binding offset.",
  scope = "xna", evidence = "spec",
})
rule("base_vertex.instance_streams", {
  text = "The base vertex does not move a per-instance stream.",
  scope = "xna", evidence = "xna_api",
})
rule("base_vertex.one_draw", {
  text = "A base vertex lasts for one draw: the next draw of any kind fetches as if there had been none.",
  scope = "xna", evidence = "spec",
})
rule("base_vertex.wide_sum", {
  text = "Index plus base vertex is not cut to the size of an index, so 16-bit indices can reach past vertex 65,535.",
  scope = "xna", evidence = "xna_api",
})
rule("base_vertex.native_call", {
  text = "Only desktop GL is given a base-vertex draw call. ES and WebGL get one ordinary draw.",
  scope = "easygl", evidence = "spec",
})
rule("base_vertex.range", {
  text = "A base vertex that takes any index outside a bound stream is ArgumentOutOfRange.",
  scope = "easygl", evidence = "policy",
})
