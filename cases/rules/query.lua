rule("query.count", {
  text = "A query counts the samples drawn between its Begin and End that pass every test.",
  scope = "xna",
  evidence = "spec",
})

rule("query.precision", {
  text = "Where GL cannot count, the result is 1 if any sample passed and otherwise 0, and the query says "
    .. "which kind it is.",
  scope = "easygl",
  evidence = "spec",
})

rule("query.draws_only", {
  text = "Clears, resolves and the building of mips add nothing to a query.",
  scope = "xna",
  evidence = "xna_api",
})

rule("query.sequence", {
  text = "Begin inside a pair, End outside one and PixelCount before completion are InvalidOperation.",
  scope = "xna",
  evidence = "spec",
})

rule("query.poll_before_reuse", {
  text = "A query cannot begin again until IsComplete has been read, whatever it answered.",
  scope = "xna",
  evidence = "spec",
})

rule("query.result_lasts", {
  text = "IsComplete is false until a pair has ended, and a result stays until the next Begin.",
  scope = "xna",
  evidence = "spec",
})

rule("query.one_at_a_time", {
  text = "Only one query can be open at a time. Disposing the open one makes room for another.",
  scope = "easygl",
  evidence = "policy",
})

rule("query.unavailable", {
  text = "Creating a query on the ES 2 generation is NotSupported.",
  scope = "easygl",
  evidence = "spec",
})

rule("query.reach", {
  text = "Creating a query under Reach is NotSupported.",
  scope = "xna",
  evidence = "spec",
})

rule("query.flush", {
  text = "End flushes GL, so that a game which only polls gets its result.",
  scope = "easygl",
  evidence = "policy",
})
